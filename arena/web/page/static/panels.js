// The briefing, and free play's saves.

import { $, element, toast } from "./dom.js";
import { request } from "./link.js";

const QUICK = "quick";
const tabs = [...document.querySelectorAll("[role=tab]")];

export function offerLanguages(languages) {
  $("language").replaceChildren(...languages.map((code) => element("option", {}, code)));
  $("language").hidden = languages.length < 2;
}

export async function listSlots() {
  const { slots } = await (await request("slots")).json();
  const names = slots.map(({ name }) => element("option", { value: name }, name));
  $("slots").replaceChildren(element("option", { value: "" }, "Load…"), ...names);
}

async function showBriefing() {
  const language = $("language").value;
  $("help").value = await (await request(language ? `help?lang=${language}` : "help")).text();
}

async function load(name) {
  $("slots").value = "";
  await request("load", { name });
  toast(`Loaded “${name}”.`);
}

for (const tab of tabs) {
  tab.onclick = async () => {
    for (const each of tabs) {
      each.ariaSelected = String(each === tab);
      $(each.getAttribute("aria-controls")).hidden = each !== tab;
    }
    if (!$("briefing").hidden) await showBriefing();
  };
}
$("language").onchange = showBriefing;
$("copy").onclick = async () => {
  await navigator.clipboard.writeText($("help").value);
  const secret = $("help").value.includes(document.baseURI);
  toast(secret ? "Copied. It holds this game's secret address." : "Copied.");
};
$("quick-save").onclick = async () => {
  await request("save", { name: QUICK });
  toast("Saved.");
};
$("quick-load").onclick = () => load(QUICK);
$("slots").onchange = () => load($("slots").value);
$("reset").onclick = () => confirm("Start again? What is not saved is lost.") && request("reset", {});

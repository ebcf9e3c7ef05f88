// Who did what: in the pane, and for a moment over the picture.

import { $, element, following } from "./dom.js";

const MOST_ENTRIES = 300;
const MOST_DEEDS = 4;

export function addEntries(entries) {
  following($("activity"), () => {
    $("log").append(...entries.map(row));
    while ($("log").children.length > MOST_ENTRIES) $("log").firstChild.remove();
  });
}

export function flashDeed(who, text) {
  const deed = element("span", {}, who && name(who), text);
  deed.onanimationend = () => deed.remove();
  $("deeds").append(deed);
  if ($("deeds").children.length > MOST_DEEDS) $("deeds").firstChild.remove();
}

export function showThought({ text, more }) {
  $("thinking").hidden = false;
  following($("thought"), () => (more ? $("thought").append(text) : ($("thought").textContent = text)));
}

function row({ at, src, verb, target, detail, ok, thumb }) {
  const short = target.length < 20;
  return element(
    "li",
    { className: ok ? "" : "failed" },
    element("time", {}, new Date(at * 1000).toLocaleTimeString([], { hour12: false })),
    name(src),
    element("b", {}, verb),
    short ? ` ${target}` : element("code", {}, target),
    detail && element("details", {}, element("summary", {}, detail), detail),
    thumb && element("img", { src: thumb, alt: "The screen that was seen" }),
  );
}

/** Each name keeps its own colour. */
function name(who) {
  const label = element("span", { className: "who" }, who);
  label.style.setProperty("--hue", [...who].reduce((hue, c) => (hue * 31 + c.codePointAt(0)) % 360, 0));
  return label;
}

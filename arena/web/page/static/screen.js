// The live picture, at the scale that the viewer has chosen.

import { $ } from "./dom.js";
import { send } from "./link.js";
import { Picture } from "./tiles.js";

const MOST_BEHIND = 30; // updates; a slower machine skips to a fresh keyframe

const canvas = $("screen");
const picture = new Picture(canvas);
const waiting = [];
let painting = false;

export async function showFrame(update) {
  if (waiting.push(update) > MOST_BEHIND) {
    waiting.length = 0;
    send({ t: "keyframe" });
  }
  if (painting) return;
  painting = true;
  try {
    while (waiting.length) {
      const { width, height } = canvas;
      await picture.paint(waiting.shift());
      if (canvas.width !== width || canvas.height !== height) fit();
      canvas.dispatchEvent(new Event("painted"));
    }
  } finally {
    painting = false;
  }
}

/** A whole scale is whole in the display's own pixels, so that every pixel has one size. */
export function fit() {
  const room = $("stage").getBoundingClientRect();
  const choice = $("scale").value;
  for (const shown of [canvas, $("reel")]) {
    const most = Math.min(room.width / shown.width, room.height / shown.height) * devicePixelRatio;
    const whole = most < 1 ? most : Math.floor(most);
    const scale = { fill: most, auto: whole }[choice] ?? choice * Math.round(devicePixelRatio);
    shown.style.width = `${(shown.width * scale) / devicePixelRatio}px`;
    shown.style.height = `${(shown.height * scale) / devicePixelRatio}px`;
    shown.classList.toggle("crisp", Number.isInteger(scale));
  }
}

new ResizeObserver(fit).observe($("stage"));
$("scale").onchange = fit;
$("fullscreen").onclick = async () => {
  await $("stage").requestFullscreen();
  canvas.focus();
};

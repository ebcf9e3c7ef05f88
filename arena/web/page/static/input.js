// A person's mouse, keyboard and key pad.

import { $, element } from "./dom.js";
import { send } from "./link.js";

const canvas = $("screen");
const BUTTONS = { 0: 1, 2: 3 };
const NAMED = {
  " ": "space", control: "ctrl", arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  NumpadDecimal: "kpperiod", NumpadAdd: "kpplus", NumpadSubtract: "kpminus",
};
const held = new Map(); // from the physical key, whose meaning may change while it is down
let game = { input: false };
let played = false; // from this page, so that an onlooker never pauses another's game

export function offerInput(hello) {
  game = hello;
  const pad = Object.entries(game.keys?.pad ?? (game.input ? game.hotkeys : {}));
  $("pad").replaceChildren(...pad.map(padButton));
  $("pad").hidden = !pad.length;
  if (game.input) canvas.focus({ focusVisible: false, preventScroll: true });
}

export function withdrawInput() {
  offerInput({ ...game, input: false });
}

export function setPlaying(on) {
  played = on;
  send({ t: "play", on });
}

export function pauseOwnGame() {
  if (game.input && played) setPlaying(false);
}

export function lightKey(name, down) {
  for (const button of $("pad").children) {
    if (button.value === name) button.classList.toggle("down", down);
  }
}

function padButton([name, meaning]) {
  const button = element(
    "button",
    { value: name, disabled: !game.input || name.includes(" ") },
    element("kbd", {}, name),
    meaning !== name && meaning,
  );
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    press(button, name);
  };
  button.onlostpointercapture = () => release(button);
  button.onmousedown = (event) => event.preventDefault(); // the game keeps the keyboard
  button.onclick = (event) => {
    if (event.detail > 0) return; // a pointer's click has been sent already; this is for the keyboard's
    press(button, name);
    release(button);
  };
  return button;
}

function keyName({ code, key }) {
  const digit = code.match(/^Digit(\d)$/)?.[1];
  const keypad = code.startsWith("Numpad") && `kp${code.slice(6).toLowerCase()}`;
  const plain = NAMED[key.toLowerCase()] ?? key.toLowerCase();
  // With Alt, Shift or another script, `key` is some other character: go by the key's place.
  const placed = code.match(/^Key(.)$/)?.[1].toLowerCase();
  const name = NAMED[code] ?? digit ?? (keypad || (placed && !/^[a-z]$/.test(plain) ? placed : plain));
  if (!game.keys) return /^(\w|[=-]|space|ctrl|alt|up|down|left|right|escape)$/.test(name) && name;
  const bound = game.keys.bindings[name] ?? name;
  return game.keys.names.includes(bound) && bound;
}

function press(source, name) {
  if (!game.input || held.has(source)) return;
  held.set(source, name);
  played = true;
  send({ t: "key", k: name, down: true });
}

function release(source) {
  if (held.has(source)) send({ t: "key", k: held.get(source), down: false });
  held.delete(source);
}

function point(t, event, more) {
  if (!game.input || game.keys) return;
  const box = canvas.getBoundingClientRect();
  // The outermost pixel scrolls some games, which would go on after the pointer had left.
  const margin = document.fullscreenElement ? 0 : 1;
  const along = (share, size) => Math.max(margin, Math.min(Math.floor(share * size), size - 1 - margin));
  const x = along((event.clientX - box.left) / box.width, game.size[0]);
  const y = along((event.clientY - box.top) / box.height, game.size[1]);
  send({ t, x, y, ...more });
}

canvas.onkeydown = (event) => {
  const leaves = event.metaKey || (event.key === "Tab" && event.shiftKey);
  const name = game.input && !leaves && keyName(event);
  if (!name) return;
  event.preventDefault();
  press(event.code, name);
};
canvas.onkeyup = (event) => release(event.code);
canvas.onblur = () => [...held.keys()].forEach(release);
canvas.oncontextmenu = (event) => game.input && event.preventDefault();
canvas.onpointermove = (event) => point("move", event);
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  played = true;
  if (event.button in BUTTONS) point("button", event, { b: BUTTONS[event.button], down: true });
};
canvas.onpointerup = (event) => {
  for (const b of Object.values(BUTTONS)) point("button", event, { b, down: false });
};
canvas.addEventListener("wheel", (event) => {
  if (game.input && !game.keys) send({ t: "wheel", notches: -Math.sign(event.deltaY) });
}, { passive: true });

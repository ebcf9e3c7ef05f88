// What each message from the server does to the page.

import { addPoints, clearPoints, setUpCharts } from "./charts.js";
import { $, toast } from "./dom.js";
import { lightKey, offerInput, pauseOwnGame, setPlaying, withdrawInput } from "./input.js";
import { connect } from "./link.js";
import { addEntries, flashDeed, showThought } from "./log.js";
import { listSlots, offerLanguages } from "./panels.js";
import { offerReplay } from "./replay.js";
import { showFrame } from "./screen.js";
import { askForSound, playSound } from "./sound.js";
import { showResult, showStatus } from "./status.js";

let hello = {};
let status = {};

connect({
  hello(message) {
    [hello, status] = [message, {}];
    offerInput(hello);
    offerLanguages(hello.languages);
    setUpCharts(hello.headline);
    askForSound();
    offerReplay(true);
  },
  status(message) {
    if (message.ended && !status.ended) {
      withdrawInput();
      showResult(message.result, hello.headline);
    }
    if (message.saves && !status.saves) listSlots();
    status = message;
    showStatus(status, hello);
  },
  log({ e: entries }) {
    addEntries(entries);
    if (status.saves && entries.some(({ verb }) => verb === "save")) listSlots();
  },
  clear() {
    $("log").replaceChildren();
    clearPoints();
  },
  key({ k, down, who }) {
    lightKey(k, down);
    if (down && who !== hello.name) flashDeed(who, k);
  },
  act({ act, label, who }) {
    if (who !== hello.name) flashDeed(who, `${act} ${label}`);
  },
  figures: ({ points }) => addPoints(points),
  error: ({ error }) => toast(error),
  frame: showFrame,
  sound: playSound,
  thought: showThought,
  /** Returns whether to try again. */
  lost() {
    offerReplay(false);
    if (!status.ended) $("state").textContent = "Disconnected. Trying again…";
    return !status.ended;
  },
});

$("play").onclick = () => setPlaying(!status.by_hand);
// The game keeps the keyboard after a click on any of its controls.
document.querySelector("nav").addEventListener("click", ({ target, detail }) => {
  if (detail && target.matches("button")) $("screen").focus({ focusVisible: false });
});
// A scored game must not run on unseen.
document.onvisibilitychange = () => {
  if (document.hidden && status.mode === "human") pauseOwnGame();
};
window.onunhandledrejection = ({ reason }) => toast(reason.message);

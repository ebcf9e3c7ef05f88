// The game's sound. A browser lets it start only on a click, so it begins muted.

import { $, bytesOf } from "./dom.js";
import { send } from "./link.js";

const LEAD_SECONDS = 0.12; // rides out uneven arrival
const MOST_AHEAD_SECONDS = 0.6; // a game that runs faster than real time has the rest dropped
let audio;
let nextAt = 0;

const listening = () => $("mute").ariaPressed === "true";

export function askForSound() {
  send({ t: "sound", on: listening() });
}

export function playSound({ rate, d }) {
  if (!listening() || nextAt > audio.currentTime + MOST_AHEAD_SECONDS) return;
  const samples = new Int16Array(bytesOf(d).buffer);
  const buffer = audio.createBuffer(2, samples.length / 2, rate);
  for (const side of [0, 1]) {
    buffer.getChannelData(side).forEach((_, i, channel) => (channel[i] = samples[2 * i + side] / 32768));
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  if (nextAt < audio.currentTime) nextAt = audio.currentTime + LEAD_SECONDS;
  source.start(nextAt);
  nextAt += buffer.duration;
}

$("mute").onclick = () => {
  audio ??= new AudioContext();
  $("mute").ariaPressed = String(!listening());
  $("mute").textContent = listening() ? "Sound on" : "Sound off";
  askForSound();
};

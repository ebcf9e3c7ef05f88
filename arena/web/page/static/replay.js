// The recording at four times its speed, with the keys drawn in; and the same as a video file.

import { $, bytesOf, element, toast } from "./dom.js";
import { request } from "./link.js";
import { fit } from "./screen.js";
import { Picture } from "./tiles.js";

const SPEED = 4;
const LONGEST_WAIT_MS = 600; // nobody wants to watch an agent think
const LEAST_WIDTH = 640; // so that the captions can be read
const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm"];

const reel = $("reel");
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
let playing = false;

async function replay(button, filmed) {
  if (playing) return (playing = false);
  const { events } = await (await request("recording")).json();
  if (!events.some((event) => event.k)) return toast("Nothing has been recorded yet.");
  const label = button.textContent;
  const camera = filmed && new Camera();
  playing = true;
  button.textContent = "Stop";
  try {
    await play(events, () => {
      [reel.hidden, $("screen").hidden] = [false, true];
      fit();
      if (camera) camera.roll();
    });
    if (camera) await camera.save();
  } finally {
    playing = false;
    button.textContent = label;
    [reel.hidden, $("screen").hidden] = [true, false];
  }
}

async function play(events, onFirstFrame) {
  const picture = new Picture(element("canvas"));
  const keys = new Map();
  let [action, due, before, begun] = ["", performance.now(), 0, false];
  for (const event of events) {
    due += Math.min(((event.t - before) * 1000) / SPEED, LONGEST_WAIT_MS);
    before = event.t;
    if (due > performance.now()) await sleep(due - performance.now());
    if (!playing) return;
    if (event.d) await picture.paint(bytesOf(event.d));
    else if (event.act) action = [event.who, event.act, event.label].filter(Boolean).join("  ");
    else if (event.down) keys.set(event.key, (action = `${event.who}  key  ${event.key}`));
    else keys.delete(event.key);
    if (!(begun || event.d)) continue;
    draw(picture.canvas, action, [...keys.keys()], begun);
    if (!begun) onFirstFrame();
    begun = true;
  }
  await sleep(LONGEST_WAIT_MS);
  draw(picture.canvas, action, [], true);
}

/** The size is set by the first frame, since a video cannot change its own. */
function draw(frame, action, keys, sized) {
  const scale = Math.ceil(LEAST_WIDTH / frame.width);
  if (!sized) Object.assign(reel, { width: frame.width * scale, height: frame.height * scale });
  const pen = reel.getContext("2d");
  pen.imageSmoothingEnabled = false;
  pen.drawImage(frame, 0, 0, reel.width, reel.height);
  pen.font = "15px monospace";
  const tag = (text, x, y, ink, paper) => {
    const width = pen.measureText(text).width + 16;
    pen.fillStyle = paper;
    pen.fillRect(x, y, width, 26);
    pen.fillStyle = ink;
    pen.fillText(text, x + 8, y + 18);
    return x + width + 6;
  };
  tag(`${SPEED}×  ${action}`.trim().slice(0, 68), 10, 10, "#ece6d6", "#14130fdd");
  keys.reduce((x, key) => tag(key, x, 42, "#1d1505", "#e3ab52"), 10);
}

class Camera {
  #parts = [];
  #recorder;

  roll() {
    const mimeType = VIDEO_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    this.#recorder = new MediaRecorder(reel.captureStream(30), { mimeType, videoBitsPerSecond: 6e6 });
    this.#recorder.ondataavailable = ({ data }) => this.#parts.push(data);
    this.#recorder.start();
  }

  async save() {
    if (!this.#recorder) return;
    const type = this.#recorder.mimeType.split(";")[0];
    await sleep(100); // for the last frame to be taken
    await new Promise((done) => {
      this.#recorder.onstop = done;
      this.#recorder.stop();
    });
    const href = URL.createObjectURL(new Blob(this.#parts, { type }));
    element("a", { href, download: `arena-replay.${type.split("/")[1]}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

$("replay").onclick = () => replay($("replay"), false);
$("export").onclick = () => replay($("export"), true);

// The recording at four times its speed, with the keys drawn in; and the same as a video file.

import { $, bytesOf, element, toast } from "./dom.js";
import { pauseOwnGame } from "./input.js";
import { request } from "./link.js";
import { fit } from "./screen.js";
import { Picture } from "./tiles.js";

const SPEED = 4;
const LONGEST_WAIT_MS = 600; // nobody wants to watch an agent think
const LEAST_WIDTH = 640; // so that the captions can be read
const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm"];

const reel = $("reel");
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
let showing; // while a replay is on: what stops it

/** The recording is the server's, so there is none once that has gone. */
export function offerReplay(offered) {
  for (const button of [$("replay"), $("export")]) button.disabled = !offered && !showing;
}

async function replay(button, camera) {
  if (showing) return showing.abort();
  showing = new AbortController();
  const label = button.textContent;
  button.textContent = "Stop";
  pauseOwnGame(); // it would run on behind the replay
  try {
    const { events } = await (await request("recording")).json();
    if (!events.some((event) => event.k)) return toast("Nothing has been recorded yet.");
    await play(events, camera);
    await camera?.save();
  } finally {
    showing = undefined;
    button.textContent = label;
    showReel(false);
  }
}

function showReel(shown) {
  reel.hidden = !shown;
  $("screen").hidden = shown;
  fit();
}

async function play(events, camera) {
  const picture = new Picture(element("canvas"));
  const keys = new Set();
  let action = "";
  let begun = false;
  for await (const event of paced(events)) {
    if (event.d) {
      await picture.paint(bytesOf(event.d));
    } else if (event.act) {
      action = [event.who, event.act, event.label].filter(Boolean).join("  ");
    } else if (event.down) {
      keys.add(event.key);
      action = `${event.who}  key  ${event.key}`;
    } else {
      keys.delete(event.key);
    }
    if (event.d && !begun) {
      begun = true;
      begin(picture.canvas, camera);
    }
    if (begun) draw(picture.canvas, action, [...keys]);
  }
  if (!begun || showing.signal.aborted) return;
  await sleep(LONGEST_WAIT_MS);
  draw(picture.canvas, action, []);
}

/** Each event when it is due, until the replay is stopped. */
async function* paced(events) {
  let due = performance.now();
  let before = 0;
  for (const event of events) {
    due += Math.min(((event.t - before) * 1000) / SPEED, LONGEST_WAIT_MS);
    before = event.t;
    if (due > performance.now()) await sleep(due - performance.now());
    if (showing.signal.aborted) return;
    yield event;
  }
}

/** The first frame sets the size, since a video cannot change its own. */
function begin(frame, camera) {
  const scale = Math.ceil(LEAST_WIDTH / frame.width);
  Object.assign(reel, { width: frame.width * scale, height: frame.height * scale });
  draw(frame, "", []);
  showReel(true);
  camera?.roll();
}

function draw(frame, action, keys) {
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

$("replay").onclick = () => replay($("replay"));
$("export").onclick = () => replay($("export"), new Camera());

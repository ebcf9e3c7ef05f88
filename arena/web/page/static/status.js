// The header, and the result once there is one.

import { $ } from "./dom.js";

const MODES = { free: "Free play", agent: "Scored: outside agent", human: "Scored: a person", watch: "Episode" };

export function showStatus(status, hello) {
  const time = (ticks) => {
    const seconds = Math.floor(ticks / status.ticks_per_second);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  const budget = status.budget_ticks;
  document.title = `${status.title} · Arena`;
  $("title").textContent = status.title;
  $("mode").textContent = MODES[status.mode] + (hello.may_act ? "" : " · watching");
  $("state").textContent = stateOf(status, hello);
  $("clock").textContent =
    (status.turn ? `Turn ${status.turn} · ` : "") + time(status.ticks) + (budget ? ` of ${time(budget)}` : "");
  Object.assign($("progress"), { hidden: !budget, max: budget || 1, value: status.ticks });
  $("play").hidden = !hello.input || status.ended || status.clock === "never_paused";
  $("play").textContent = status.by_hand ? "Pause" : "Play";
  $("saves").hidden = !(status.saves && hello.may_act);
  $("mute").hidden = !status.sound;
}

export function showResult(result, headline) {
  const [title, score, detail] = $("result").children;
  const words = (name) => name.replaceAll("_", " ");
  const parts = Object.entries(result.parts ?? {}).map(([name, value]) => `${value.toFixed(1)} ${words(name)}`);
  const figures = Object.entries(headline)
    .filter(([name]) => result[name] != null)
    .map(([name, label]) => `${label} ${result[name].toLocaleString("en")}`);
  title.textContent = result.scale ? `Score on the ${result.scale} scale` : "The game is over";
  score.textContent = result.score?.toFixed(1) ?? "";
  detail.textContent = [parts.join(" + "), figures.join(" · "), result.reason, result.unscored && `No score: ${result.unscored}`]
    .filter(Boolean)
    .join("\n");
  $("result").hidden = false;
}

function stateOf(status, hello) {
  if (status.ended) return "Ended";
  if (status.waiting_for) return `Waiting for ${status.waiting_for}`;
  if (status.by_hand) return "A person has the controls";
  if (status.mode === "watch" || status.clock === "never_paused") return "Running";
  return hello.input ? "Paused. Click the game or press a key to play" : "Paused between turns";
}

$("dismiss").onclick = () => ($("result").hidden = true);

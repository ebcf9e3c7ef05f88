// The game's headline figures, each as a small chart over game time.

import { $, element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_POINTS = 2000;
let charts = [];
let points = [];

export function setUpCharts(headline) {
  points = [];
  charts = Object.entries(headline).map(([name, label]) => {
    const [svg, area, curve] = ["svg", "path", "path"].map((tag) => document.createElementNS(SVG, tag));
    svg.setAttribute("viewBox", "0 0 1 1");
    svg.setAttribute("preserveAspectRatio", "none");
    area.classList.add("area");
    curve.classList.add("curve");
    svg.append(area, curve);
    const value = element("output", { ariaLive: "off" }, "–");
    const figure = element("figure", {}, element("figcaption", {}, label, value), svg);
    return { name, figure, value, area, curve };
  });
  $("charts").replaceChildren(...charts.map(({ figure }) => figure));
}

export function addPoints(more) {
  points = [...points.filter(({ tick }) => !(tick >= more[0]?.tick)), ...more];
  if (points.length > MOST_POINTS) points = thinned(points);
  charts.forEach(draw);
}

export function clearPoints() {
  points = [];
}

/** Evenly in game time, so that the start of a long run keeps its detail. */
function thinned(all) {
  const step = (2 * (all.at(-1).tick - all[0].tick)) / MOST_POINTS || 1;
  const stretch = (point) => point && Math.floor(point.tick / step);
  return all.filter((point, index) => stretch(point) !== stretch(all[index + 1]));
}

function draw({ name, value, area, curve }) {
  value.textContent = points.at(-1)?.[name]?.toLocaleString("en") ?? "–";
  const known = points.filter((point) => Number.isFinite(point[name]));
  if (!known.length) return;
  const values = known.map((point) => point[name]);
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const [first, span] = [known[0].tick, known.at(-1).tick - known[0].tick || 1];
  const corners = known.map((point) => [(point.tick - first) / span, (high - point[name]) / (high - low)]);
  const line = `M${corners.map((corner) => corner.map((share) => share.toFixed(4))).join("L")}`;
  curve.setAttribute("d", line);
  area.setAttribute("d", `${line}V1H0Z`);
}

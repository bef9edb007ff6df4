// Wins and refusals per second, since the view was opened.

import { fill, h } from "../../../shared/dom.js";
import { formatCount, SECOND } from "../../../shared/format.js";
import { locale } from "../../../shared/i18n.js";
import { Rate } from "../../data/rate.js";
import { t } from "../../texts/texts.js";
import { notice, panel } from "../../ui/parts.js";

const SHORTEST_SPAN_MS = 30 * SECOND;

/** Chart.js comes from a classic script, and without types. */
const { Chart } = /** @type {any} */ (globalThis);

/** @param {AbortSignal} signal */
export function claimsChart(signal) {
  const wins = new Rate();
  const refusals = new Rate();
  const summary = h("small", { id: "chart-summary" });
  const canvas = h("canvas", { role: "img", "aria-labelledby": summary.id });
  const legend = h("ul", { class: "legend" },
    h("li", { class: "wins" }, t("chart.wins")),
    h("li", { class: "refusals" }, t("chart.refusals")));
  const plot = Chart ? h("div", { class: "plot" }, canvas) : notice("warn", t("chart.missing"));
  /** @type {any} */
  let chart;
  signal.addEventListener("abort", () => chart?.destroy());

  function draw() {
    const totals = { wins: formatCount(wins.total), refusals: formatCount(refusals.total) };
    fill(summary, t("chart.summary", totals));
    if (!canvas.isConnected || signal.aborted) return;
    chart ??= new Chart(canvas, { type: "line" });
    // Given anew each time, since the colours follow the system's light or dark scheme.
    chart.data.datasets = [line("wins", wins), line("refusals", refusals)];
    chart.options = options(wins.points[0]?.x ?? Date.now());
    chart.update();
  }

  /** @param {Rate} rate */
  const recorder = (rate) => (/** @type {number | undefined} */ count) => {
    rate.record(count);
    draw();
  };

  return {
    element: panel(t("chart.title"), legend, plot, summary),
    recordWins: recorder(wins),
    recordRefusals: recorder(refusals),
  };
}

/**
 * @param {"wins" | "refusals"} name
 * @param {Rate} rate
 */
function line(name, { points }) {
  return {
    data: points,
    borderColor: token(name),
    borderWidth: 2,
    borderDash: name === "refusals" ? [6, 3] : [], // told apart without colour too
    backgroundColor: token("good-soft"),
    fill: name === "wins",
    order: name === "wins" ? 1 : 0,
    pointRadius: 0,
    cubicInterpolationMode: "monotone",
  };
}

/** @param {number} sinceMs */
function options(sinceMs) {
  const now = Date.now();
  const ticks = { color: token("muted"), font: { family: token("font") }, maxRotation: 0 };
  const formatTime = (/** @type {number} */ ms) => new Date(ms).toLocaleTimeString(locale);
  return {
    locale,
    animation: false,
    maintainAspectRatio: false,
    events: [],
    plugins: { legend: { display: false } },
    scales: {
      x: {
        type: "linear",
        min: Math.min(sinceMs, now - SHORTEST_SPAN_MS),
        max: now,
        grid: { display: false, borderColor: token("line") },
        ticks: { ...ticks, maxTicksLimit: 8, callback: formatTime, includeBounds: false },
      },
      y: {
        min: 0,
        suggestedMax: 4,
        grid: { color: token("line"), drawBorder: false },
        ticks: { ...ticks, maxTicksLimit: 5, precision: 0 },
      },
    },
  };
}

/** @param {string} name of a custom property of the style sheets */
function token(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

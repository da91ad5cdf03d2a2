import { h } from "../lib/dom.js";
import { count, signed } from "../lib/format.js";

const [WIDTH, HEIGHT] = [1000, 100];

/** @param {number[]} bigBlinds The running total after each hand. */
export function resultsGraph(bigBlinds) {
  const totals = [0, ...bigBlinds];
  const [low, high, last] = [Math.min(...totals), Math.max(...totals), totals.at(-1) ?? 0];
  const y = (/** @type {number} */ total) =>
    high === low ? HEIGHT / 2 : (HEIGHT * (high - total)) / (high - low);
  const points = totals
    .map((total, hand) => `${(WIDTH * hand) / bigBlinds.length},${y(total)}`)
    .join(" ");
  const rounded = (/** @type {number} */ total) => signed(Math.round(total * 10) / 10);
  const summary = `Big blinds won over ${count(bigBlinds.length, "hand")}: ${rounded(last)}`;
  return h(
    "figure.graph",
    { class: last < 0 && "losing" },
    h(
      "div.axis",
      { "aria-hidden": true },
      h("span", {}, rounded(high)),
      h("span", {}, rounded(low)),
    ),
    h(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `Your results, ranging from ${rounded(low)} to ${rounded(high)} big blinds`,
      },
      h("polygon", { points: `${points} ${WIDTH},${y(0)}` }),
      h("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
      h("polyline", { points }),
    ),
    h("figcaption.muted", {}, summary),
  );
}

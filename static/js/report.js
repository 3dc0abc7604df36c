// Draws how a retrained model compares with the one that was live.

import { axis, colour, draw } from "./charts.js";

const { gain, draws, assignments, attention, compared_with } = JSON.parse(document.getElementById("report-data").textContent);
const MODELS = [
  { name: compared_with, marker: { color: colour("--edge"), size: 10, symbol: "circle-open", line: { width: 2 } } },
  { name: "This model", marker: { color: colour("--red"), size: 10 } },
];

function drawPairs(id, names, values, xaxis) {
  document.getElementById(id).style.height = `${110 + 26 * names.length}px`;
  const links = {
    mode: "lines",
    x: names.flatMap((_, i) => [values[0][i], values[1][i], null]),
    y: names.flatMap((name) => [name, name, null]),
    line: { color: colour("--rule"), width: 3 },
    showlegend: false,
  };
  const dots = MODELS.map((model, i) => ({ ...model, mode: "markers", x: values[i], y: names }));
  draw(id, [links, ...dots], { xaxis, yaxis: axis("", { type: "category", autorange: "reversed", showgrid: false, ticksuffix: " " }) });
}

const middles = draws.counts.map((_, i) => (draws.edges[i] + draws.edges[i + 1]) / 2);
const inside = middles.map((middle) => colour(gain.low <= middle && middle <= gain.high ? "--red" : "--rule"));
draw("draws", [{ type: "bar", x: middles, y: draws.counts, marker: { color: inside } }], {
  bargap: 0.08,
  xaxis: axis("Gain in agreement", { rangemode: "tozero" }),
  yaxis: { visible: false },
  shapes: [{ type: "line", x0: 0, x1: 0, y0: 0, y1: 1, yref: "paper", line: { color: colour("--ink"), dash: "dot", width: 1.5 } }],
  annotations: [{ x: 0, y: 1, yref: "paper", yanchor: "bottom", xanchor: "left", xshift: -6, text: "No better", showarrow: false }],
});

const marks = assignments.map(([count], i) => `No. ${i + 1}, ${count} marks`);
drawPairs("assignments", marks, [1, 2].map((i) => assignments.map((one) => one[i])), axis("Agreement"));

const groups = Object.keys(attention[1]).sort((a, b) => attention[1][b] - attention[1][a]);
const shares = attention.map((model) => groups.map((group) => model[group]));
drawPairs("attention", groups, shares, axis("Share", { tickformat: ".0%", rangemode: "tozero" }));

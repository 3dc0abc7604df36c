// Draws a class's marks, traits, missing parts and errors. Each chart's label says the same in words.

import { asText, axis, colour, draw } from "./charts.js";

const { essays, marks, suggested, scale, traits, missing, errors } = JSON.parse(document.getElementById("class-data").textContent);
const chart = (id) => document.getElementById(id);
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const downwards = axis("", { type: "category", autorange: "reversed", showgrid: false, ticksuffix: " " });
const counting = (most) => ({ dtick: most <= 8 ? 1 : undefined });
const hatched = { color: colour("--rule"), line: { color: colour("--edge"), width: 1 }, pattern: { shape: "/" } };

function drawMarks() {
  const [[low], [high]] = [scale[0], scale.at(-1)];
  const width = Math.max(1, Math.round((high - low) / 10));
  const starts = Array.from({ length: Math.ceil((high - low) / width) + (width === 1) }, (_, i) => low + i * width);
  const bands = scale.length > 2 ? scale : starts.map((start) => [start, width > 1 ? `${start}+` : `${start}`]);
  const counts = (values) => bands.map(([from], i) => values.filter((one) => one >= from && !(one >= bands[i + 1]?.[0])).length);
  const [own, others] = [counts(marks), counts(suggested)];
  const x = bands.map(([, label]) => asText(label));
  const traces = [
    { type: "bar", name: "Your marks", x, y: own, marker: { color: colour("--red") } },
    { type: "bar", name: "Suggested", x, y: others, marker: hatched, visible: suggested.length > 0 },
  ];
  const most = Math.max(...own.map((count, i) => count + others[i]));
  draw("marks", traces, { barmode: "stack", xaxis: axis("Mark", { type: "category" }), yaxis: axis("Essays", counting(most)) });
  chart("marks").ariaLabel = bands.map(([, label], i) => `${label}: ${own[i]} marked, ${others[i]} suggested`).join(". ");
}

function drawTraits() {
  const named = Object.entries(traits).map(([name, values]) => [capital(name), values]);
  const boxes = named.map(([name, x]) => ({ type: "box", name, x, line: { color: colour("--quiet"), width: 1.5 }, fillcolor: colour("--rule"), boxpoints: false }));
  draw("traits", boxes, { showlegend: false, xaxis: axis("On the models' own scale", { range: [0.9, 6.1], dtick: 1 }), yaxis: downwards });
  chart("traits").ariaLabel = named.map(([name, values]) => `${name}: median ${median(values)?.toFixed(1)}`).join(". ");
}

function drawCounts(id, groups, names) {
  const bars = groups.map(({ rows, ...look }) => ({ type: "bar", orientation: "h", y: rows.map(([name]) => asText(name)), x: rows.map(([, count]) => count), text: rows.map(([, count]) => `${count}`), textposition: "outside", cliponaxis: false, ...look }));
  const yaxis = { ...downwards, categoryarray: names.map(asText) };
  draw(id, bars, { barmode: "stack", margin: { l: 8, r: 30, t: 30, b: 45 }, xaxis: axis(`Essays, of ${essays}`, { range: [0, essays], ...counting(essays) }), yaxis });
  chart(id).ariaLabel = groups.flatMap(({ rows }) => rows.map(([name, count]) => `${name}: ${count} of ${essays}`)).join(". ");
}

const solid = { color: colour("--red") };
drawMarks();
drawTraits();
if (missing.length) {
  const required = { name: "Required", marker: solid, rows: missing.filter((row) => row[2]) };
  drawCounts("missing", [required, { name: "Not required", marker: hatched, rows: missing.filter((row) => !row[2]) }], missing.map(([name]) => name));
}
if (errors.length) drawCounts("errors", [{ marker: solid, rows: errors }], errors.map(([name]) => name));

// Draws a suggestion's breakdown: from a typical essay, part by part, to this one.

import { colour, draw as plot } from "./charts.js";
import { onEachEssay } from "./marking/turning.js";

let chart;
const signed = (value) => (Math.abs(value) < 0.005 ? "0.00" : `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`);

function draw({ base, parts, estimate }) {
  const levels = parts.reduce((sums, part) => [...sums, sums.at(-1) + part.value], [base]);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const margin = Math.max(high - low, Math.abs(base) / 10, 0.1) * 0.4;
  const names = parts.map((part) => part.name);
  const ends = ["Typical essay", "This essay"];

  const steps = {
    type: "waterfall",
    orientation: "h",
    base,
    y: names,
    x: parts.map((part) => part.value),
    text: parts.map((part) => signed(part.value)),
    textposition: "outside",
    increasing: { marker: { color: colour("--green") } },
    decreasing: { marker: { color: colour("--red") } },
    connector: { line: { color: colour("--edge"), width: 0.5 } },
  };
  const totals = {
    type: "scatter",
    mode: "markers+text",
    y: ends,
    x: [base, estimate],
    text: [base, estimate].map((value) => ` <b>${value.toFixed(2)}</b>`),
    textposition: "middle right",
    marker: { color: colour("--ink"), size: 9 },
  };
  const layout = {
    margin: { l: 140, r: 0, t: 0, b: 22 },
    showlegend: false,
    xaxis: { range: [low - margin, high + margin], gridcolor: colour("--rule"), zeroline: false, nticks: 5 },
    yaxis: { categoryarray: [ends[0], ...names, ends[1]], range: [names.length + 1.5, -0.5], showgrid: false },
  };
  plot(chart, [steps, totals], layout);
  const told = parts.map((part) => `${part.name} ${signed(part.value)}`).join(", ");
  chart.ariaLabel = `From a typical ${base.toFixed(2)}: ${told}, making ${estimate.toFixed(2)}.`;
}

onEachEssay(() => {
  if (chart) Plotly.purge(chart);
  chart = document.getElementById("breakdown");
  if (!chart) return;
  const breakdowns = JSON.parse(document.getElementById("breakdown-data").textContent);
  document.getElementById("explained")?.addEventListener("change", ({ target: { selectedIndex } }) => {
    document.querySelectorAll(".reasons").forEach((list, i) => (list.hidden = i !== selectedIndex));
    draw(breakdowns[selectedIndex]);
  });
  draw(breakdowns[0]);
});

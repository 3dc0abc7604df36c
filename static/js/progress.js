// Draws one student's marks across assignments. The table under it has the same figures.

import { asText, axis, colour, draw } from "./charts.js";

const steps = JSON.parse(document.getElementById("progress-data").textContent);
const x = steps.map((_, i) => i);
const short = (title) => (title.length > 16 ? `${title.slice(0, 15)}…` : title);
const ticktext = steps.map(([title, draft]) => asText(short(title)) + (draft > 1 ? `<br>draft ${draft}` : ""));
const line = { mode: "lines+markers", x, y: steps.map((step) => step[2]), line: { color: colour("--red") }, marker: { size: 9 }, cliponaxis: false };

draw("progress", [line], {
  xaxis: axis("", { tickvals: x, ticktext, showgrid: false, range: [-0.5, steps.length - 0.5] }),
  yaxis: axis("Share of the top mark", { tickformat: ".0%", range: [0, 1] }),
});

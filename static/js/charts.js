// The look that every Plotly chart shares.

const style = getComputedStyle(document.documentElement);
export const colour = (name) => style.getPropertyValue(name);
export const axis = (title, more) => ({ title: { text: title, standoff: 10 }, gridcolor: colour("--rule"), zeroline: false, automargin: true, ...more });
// Plotly reads a little HTML in its labels.
export const asText = (words) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function draw(chart, traces, layout) {
  const shared = {
    font: { family: colour("--sans"), size: 12, color: colour("--ink") },
    margin: { l: 8, r: 8, t: 30, b: 45 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" },
  };
  Plotly.newPlot(chart, traces, { ...shared, ...layout }, { staticPlot: true, responsive: true });
}

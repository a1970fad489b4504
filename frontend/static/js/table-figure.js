/** Turns any analysis's table into the chart that it asks for. */

import { asText, colour, faded, seriesColour, seriesSymbol } from "./plot.js";

/** @import {Figure, Spec} from "./plot.js" */
/** @typedef {{value: number | null, interval: [number, number] | null, text: string, address: string}} Point */
/** @typedef {{name: string, points: Point[]}} Series A point for each label. */
/** @typedef {{kind: "bars" | "lines" | "dots" | "heatmap", unit: string, heading: string, labels: string[], series: Series[]}} TableChart */

const LONGEST_LABEL = 44;

/** @param {TableChart} chart @returns {Figure} */
export function tableFigure(chart) {
  if (chart.kind === "heatmap") return heatmap(chart);
  const labels = namedAxis(chart.labels);
  const values =
    chart.unit === "%" ? { ticksuffix: "%" } : { title: { text: chart.unit }, rangemode: "tozero" };
  const traces = chart.series.map((series, index) => ({
    name: asText(series.name),
    customdata: series.points.map(({ address }) => address),
    hovertext: hoverTexts(chart, series),
    hoverinfo: "text",
    ...TRACES[/** @type {"bars"} */ (chart.kind)](series, index, chart.series.length),
  }));
  const showlegend = chart.series.length > 1;
  if (chart.kind === "dots") {
    const yaxis = { ...labels, range: [chart.labels.length - 0.5, -0.5] };
    return { traces, layout: { showlegend, xaxis: values, yaxis } };
  }
  const xaxis =
    chart.kind === "lines" ? { ...labels, title: { text: asText(chart.heading) } } : labels;
  return { traces, layout: { showlegend, xaxis, yaxis: values, bargap: 0.3 } };
}

/** Names stand at 0, 1, 2…, so that Plotly never reads one as a number or a date. @param {string[]} names */
function namedAxis(names) {
  const shown = names.map((name) =>
    name.length > LONGEST_LABEL ? `…${name.slice(-LONGEST_LABEL)}` : name,
  );
  return {
    tickvals: names.map((_, index) => index),
    ticktext: shown.map(asText),
    autotickangles: [0, -45, -90],
    ticklabeloverflow: "allow",
    showgrid: false,
    zeroline: false,
  };
}

/** The pixels that a chart needs. @param {TableChart} chart */
export function heightOf({ kind, labels, series }) {
  if (kind === "heatmap") return 110 + 24 * labels.length;
  return kind === "dots" ? 80 + labels.length * (14 + 11 * series.length) : 300;
}

/** @param {Series} series */
const valuesOf = (series) => series.points.map(({ value }) => value);

/** @param {TableChart} chart @param {Series} series */
const hoverTexts = (chart, series) =>
  series.points.map(({ text }, row) => asText(`${chart.labels[row]}, ${series.name}: ${text}`));

/** @type {Record<"bars" | "lines" | "dots", (series: Series, index: number, count: number) => Spec>} */
const TRACES = {
  bars: (series, index) => ({
    type: "bar",
    y: valuesOf(series),
    marker: { color: seriesColour(index) },
  }),
  lines: (series, index) => ({
    mode: "lines+markers",
    y: valuesOf(series),
    marker: { color: seriesColour(index), symbol: seriesSymbol(index), size: 8 },
  }),
  dots: (series, index, count) => ({
    mode: "markers",
    x: valuesOf(series),
    y: series.points.map((_, row) => row + (0.7 * (index - (count - 1) / 2)) / count),
    marker: { color: seriesColour(index), symbol: seriesSymbol(index), size: 9 },
    error_x: {
      array: series.points.map(({ value, interval }) =>
        interval ? interval[1] - Number(value) : 0,
      ),
      arrayminus: series.points.map(({ value, interval }) =>
        interval ? Number(value) - interval[0] : 0,
      ),
      color: faded(seriesColour(index), 0.6),
      width: 0,
    },
  }),
};

/** @param {TableChart} chart @returns {Figure} */
function heatmap(chart) {
  /** @template T @param {(series: Series, row: number) => T} pick */
  const grid = (pick) =>
    chart.labels.map((_, row) => chart.series.map((series) => pick(series, row)));
  const ink = seriesColour(0);
  const trace = {
    type: "heatmap",
    z: grid((series, row) => series.points[row].value),
    customdata: grid((series, row) => series.points[row].address),
    hovertext: grid((series, row) => hoverTexts(chart, series)[row]),
    hoverinfo: "text",
    text: grid((series, row) => series.points[row].value || ""),
    texttemplate: "%{text}",
    textfont: { size: 11, color: colour("text") },
    colorscale: [
      [0, colour("surface-sunken")],
      [0.001, faded(ink, 0.15)],
      [1, faded(ink, 0.6)],
    ],
    zmin: 0,
    xgap: 2,
    ygap: 2,
    showscale: false,
  };
  const xaxis = {
    ...namedAxis(chart.series.map(({ name }) => name)),
    side: "top",
    title: { text: chart.unit },
  };
  const yaxis = {
    ...namedAxis(chart.labels),
    autorange: "reversed",
    title: { text: chart.heading },
  };
  return { traces: [trace], layout: { xaxis, yaxis } };
}

/** The learning curves: each model's score over the words that had been corrected. */

import { asText, colour, faded, seriesColour, seriesSymbol } from "../js/plot.js";

/** @import {Figure, Spec} from "../js/plot.js" */
/**
 * Results that share a `series` were scored on the same sentences.
 * @typedef {{number: number, words: number, scores: Record<string, number>, series: number,
 *   sentences: number, promoted: boolean, serving: boolean, overlap: number, address: string}} Result
 */
/** @typedef {{words: number, low: number, middle: number, high: number}} Estimate */
/** @typedef {{name: string, split: string, results: Result[], forecast: Estimate[]}} Curve */

const CROWDED = 40; // points, above which markers shrink
const LEAST_SPAN = 4; // percentage points on the y axis, so that noise does not look like a climb

/** @param {Curve[]} curves @param {string} metric @returns {Figure} */
export function curveFigure(curves, metric) {
  const results = curves.flatMap((curve) => curve.results);
  const traces = [
    ...curves.flatMap((curve, index) => (metric === "LAS" ? forecastTraces(curve, index) : [])),
    ...curves.flatMap((curve, index) => curveTraces(curve, index, metric)),
    ...marks(results, metric),
  ];
  const scores = results.map((result) => result.scores[metric]);
  const middle = (Math.min(...scores) + Math.max(...scores)) / 2;
  const include = [Math.max(0, middle - LEAST_SPAN / 2), Math.min(100, middle + LEAST_SPAN / 2)];
  const nothingCorrected = results.every(({ words }) => words === 0);
  const xaxis = {
    title: { text: "Words corrected" },
    tickformat: ",d",
    zeroline: false,
    ...(nothingCorrected && { range: [-4, 100] }),
  };
  const yaxis = {
    title: { text: metric },
    ticksuffix: "%",
    zeroline: false,
    autorangeoptions: { include },
  };
  return { traces, layout: { xaxis, yaxis, showlegend: true, uirevision: "kept" } };
}

/** @param {Curve} curve @param {number} index @param {string} metric @returns {Spec[]} */
function curveTraces(curve, index, metric) {
  const ink = seriesColour(index);
  const allSeries = [...new Set(curve.results.map(({ series }) => series))].reverse();
  const lines = allSeries.map((series, age) => ({
    ...points(
      curve.results.filter((result) => result.series === series && result.promoted),
      curve,
      metric,
    ),
    name: asText(age ? `${curve.name}, on earlier sentences` : curve.name),
    showlegend: age < 2,
    mode: "lines+markers",
    line: { color: age ? faded(ink, 0.55) : ink, width: 2.5, dash: age ? "dot" : "solid" },
    marker: {
      symbol: seriesSymbol(index) + (age ? "-open" : ""),
      size: curve.results.length > CROWDED ? 5 : 9,
    },
  }));
  const rejected = {
    ...points(
      curve.results.filter(({ promoted }) => !promoted),
      curve,
      metric,
    ),
    showlegend: false,
    mode: "markers",
    marker: { symbol: "x-thin-open", size: 9, color: ink, line: { width: 2 } },
  };
  return [...lines, rejected];
}

/** @param {Result[]} results @param {Curve} curve @param {string} metric @returns {Spec} */
function points(results, curve, metric) {
  return {
    x: results.map(({ words }) => words),
    y: results.map(({ scores }) => scores[metric]),
    customdata: results.map(({ address }) => address),
    hovertext: results.map((result) => describe(result, curve, metric)),
    hoverinfo: "text",
    cliponaxis: false,
  };
}

/** @param {Result} result @param {Curve} curve @param {string} metric */
function describe(result, curve, metric) {
  const standing = result.serving ? ", serving" : result.promoted ? "" : ", rejected";
  return [
    `<b>Model ${result.number}</b>${standing}`,
    `${metric} ${result.scores[metric].toFixed(2)} on ${result.sentences} sentences of ${asText(curve.name)}`,
    `after ${result.words.toLocaleString("en")} corrected words`,
    ...(result.overlap ? [`It learned from ${result.overlap} of these sentences.`] : []),
  ].join("<br>");
}

/** Rings around special points, and the legend's key to them. @param {Result[]} results @param {string} metric */
function marks(results, metric) {
  /** @param {string} name @param {Result[]} marked @param {string} symbol @param {string} token @param {number} size */
  const ring = (name, marked, symbol, token, size) => ({
    name,
    x: marked.map(({ words }) => words),
    y: marked.map(({ scores }) => scores[metric]),
    mode: "markers",
    hoverinfo: "skip",
    cliponaxis: false,
    marker: { symbol, size, color: colour(token), line: { width: 1.5 } },
  });
  const key = { ...ring("rejected", [], "x-thin-open", "text-muted", 9), x: [null], y: [null] };
  return [
    ring(
      "serving",
      results.filter(({ serving }) => serving),
      "circle-open",
      "text",
      17,
    ),
    ring(
      "learned some of these sentences",
      results.filter(({ overlap }) => overlap),
      "triangle-up-open",
      "error",
      21,
    ),
    ...(results.some(({ promoted }) => !promoted) ? [key] : []),
  ];
}

/** @param {Curve} curve @param {number} index @returns {Spec[]} */
function forecastTraces({ forecast }, index) {
  const ink = seriesColour(index);
  const x = forecast.map(({ words }) => words);
  const band = {
    name: "80% interval",
    x: [...x, ...x.toReversed()],
    y: [...forecast.map(({ high }) => high), ...forecast.map(({ low }) => low).reverse()],
    fill: "toself",
    fillcolor: faded(ink, 0.14),
    mode: "none",
    hoverinfo: "skip",
  };
  const middle = {
    name: "forecast",
    x,
    y: forecast.map(({ middle }) => middle),
    mode: "lines",
    line: { color: ink, dash: "dash", width: 1.5 },
    hovertemplate: "about %{y:.1f} after %{x:,d} words<extra></extra>",
  };
  return [band, middle];
}

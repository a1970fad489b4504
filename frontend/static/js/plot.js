/** Draws with Plotly in the page's own colours, and keeps users' text from being read as markup. */

/** @typedef {Record<string, any>} Spec A Plotly trace or layout. */
/** @typedef {{traces: Spec[], layout: Spec}} Figure */

const SERIES_COLOURS = 6;
const SYMBOLS = ["circle", "square", "diamond", "pentagon", "hexagram", "bowtie"];

/** @type {Promise<any> | undefined} */
let library;

/** The bundle is megabytes of script, so it loads only after the figures are on the page. */
function plotly() {
  library ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("../plotly/plotly.min.js", import.meta.url).href;
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = reject;
    if (document.readyState === "complete") document.head.append(script);
    else addEventListener("load", () => document.head.append(script));
  });
  return library;
}

/** A design token, resolved to a colour that Plotly can read. @param {string} token */
export function colour(token) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

/** @param {string} rgb @param {number} opacity */
export const faded = (rgb, opacity) => rgb.replace("rgb(", "rgba(").replace(")", `, ${opacity})`);

/** @param {number} index */
export const seriesColour = (index) => colour(`series-${(index % SERIES_COLOURS) + 1}`);

/** @param {number} index */
export const seriesSymbol = (index) => SYMBOLS[index % SYMBOLS.length];

/** Plotly reads tags and entities in every label. @param {string} text */
export const asText = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * @param {HTMLElement} holder
 * @param {Figure} figure A click on a point opens the address in its `customdata`.
 */
export async function draw(holder, { traces, layout }) {
  const Plotly = await plotly();
  const isNew = !holder.classList.contains("js-plotly-plot");
  const themed = {
    paper_bgcolor: "rgba(0, 0, 0, 0)",
    plot_bgcolor: "rgba(0, 0, 0, 0)",
    font: { family: getComputedStyle(holder).fontFamily, size: 13, color: colour("text-muted") },
    margin: { t: 8, r: 16, b: 8, l: 8, pad: 4 },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", font: { color: colour("text") } },
    hovermode: "closest",
    hoverlabel: { bgcolor: colour("surface-raised"), font: { color: colour("text") } },
    ...layout,
    xaxis: themedAxis(layout.xaxis),
    yaxis: themedAxis(layout.yaxis),
  };
  const plot = await Plotly.react(holder, traces, themed, {
    displayModeBar: false,
    responsive: true,
  });
  if (isNew) {
    plot.on("plotly_click", (/** @type {Spec} */ { points: [{ customdata }] }) => {
      if (customdata) location.assign(customdata);
    });
  }
}

/** @param {Spec} axis @returns {Spec} */
function themedAxis(axis) {
  return {
    gridcolor: colour("border"),
    linecolor: colour("border"),
    zerolinecolor: colour("border-strong"),
    ticks: "",
    automargin: true,
    fixedrange: true,
    ...axis,
    title: { font: { size: 13 }, standoff: 12, ...axis.title },
  };
}

/** Runs now, and again when the colours change. @param {() => void} redraw */
export function inEveryTheme(redraw) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  redraw();
}

/** The widths of texts as the drawing shows them, without touching the page's layout. */

/** @typedef {keyof typeof FONTS} Font */
/** @typedef {(text: string, font: Font) => number} Measure */

/** These match drawing.css. */
const FONTS = { form: "500 17px", label: "500 12.5px", tag: "400 11.5px" };

/** @returns {Measure} */
export function textMeasurer() {
  const context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  const family = getComputedStyle(document.body).fontFamily;
  const widths = { form: new Map(), label: new Map(), tag: new Map() };
  return (text, font) => {
    if (!widths[font].has(text)) {
      context.font = `${FONTS[font]} ${family}`;
      widths[font].set(text, Math.ceil(context.measureText(text).width));
    }
    return widths[font].get(text);
  };
}

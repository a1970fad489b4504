/**
 * Holds back what a person does before the page's modules have run, and repeats it once they have.
 * Otherwise a button would do nothing, and a form would be sent to the page's own address.
 * It is a classic script, so that it runs before anything is shown.
 */

{
  /** @type {(() => void)[]} */
  const held = [];
  const loading = new AbortController();

  /** @param {Event} event */
  const repetitionOf = ({ type, target }) => {
    if (!(target instanceof Element)) return null;
    if (type === "submit") return () => /** @type {HTMLFormElement} */ (target).requestSubmit();
    if (type !== "click") return () => target.dispatchEvent(new Event(type, { bubbles: true }));
    const button = target.closest("button");
    return button && (() => button.click());
  };

  /** @param {Event} event */
  const hold = (event) => {
    const repeat = repetitionOf(event);
    if (!repeat) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(repeat);
  };

  for (const type of ["click", "submit", "input", "change"]) {
    addEventListener(type, hold, { capture: true, signal: loading.signal });
  }
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const repeat of held) repeat();
  });
}

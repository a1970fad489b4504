/** Finds the parts of the page that editor.html lays out, and what an event happened on. */

/** @param {string} name */
export const part = (name) =>
  /** @type {HTMLElement} */ (document.querySelector(`[data-part="${name}"]`));

/**
 * The data attributes of the nearest element around an event's target that has one of them.
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export function dataAround(target, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return /** @type {HTMLElement | null} */ (found)?.dataset ?? {};
}

/** Marks a table's rows one way or the other, with a key or a click each. */

import { messageOf, request } from "../js/api.js";
import { element } from "../js/dom.js";

const table = document.querySelector("[data-judges]");
if (table instanceof HTMLElement) judge(table);

/** @param {HTMLElement} table */
function judge(table) {
  const { judges = "", field = "", cleared = "null", after } = table.dataset;
  const rows = /** @type {HTMLElement[]} */ ([...table.querySelectorAll("[data-row]")]);
  const failure = element("p", { class: "notice error floating", role: "alert", hidden: true });
  let current = rows[0];
  // One at a time, so that the last press on a row is also the last that the server hears of.
  let sending = Promise.resolve();
  let unsent = 0;

  /** @param {HTMLElement | undefined} row */
  function moveTo(row) {
    if (!row) return;
    current.removeAttribute("aria-current");
    current = row;
    current.setAttribute("aria-current", "true");
    current.focus({ preventScroll: true });
    current.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} row @param {string} value As JSON. */
  function give(row, value) {
    const before = show(row, value, cleared);
    const body = { ...JSON.parse(row.dataset.row ?? ""), [field]: JSON.parse(value) };
    unsent += 1;
    sending = sending
      .then(() => request("POST", judges, body))
      .catch((error) => {
        show(row, before, cleared);
        failure.textContent = `A row was not saved, and is as it was. ${messageOf(error)}`;
        failure.hidden = false;
      })
      .finally(() => (unsent -= 1));
  }

  /** @param {string} key */
  async function press(key) {
    const button = current.querySelector(`button[data-key="${key}"]:enabled`);
    if (!button) return;
    give(current, button.getAttribute("data-value") ?? cleared);
    const following = rows[rows.indexOf(current) + 1];
    if (following) return moveTo(following);
    await sending;
    if (after && failure.hidden) location.assign(after);
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    arrowdown: () => moveTo(rows[rows.indexOf(current) + 1]),
    arrowup: () => moveTo(rows[rows.indexOf(current) - 1]),
    y: () => press("y"),
    n: () => press("n"),
    r: () => sending.then(() => document.querySelector("form [data-key=r]")?.closest("form")?.requestSubmit()),
  };

  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
    // On a keyboard without Latin letters, a key goes by its position.
    const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    const action = keys[name.toLowerCase()];
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });

  table.addEventListener("click", ({ target }) => {
    const row = rows.find((each) => each.contains(/** @type {Node} */ (target)));
    const button = /** @type {Element} */ (target).closest("button");
    moveTo(row);
    if (row && button) give(row, button.ariaPressed === "true" ? cleared : (button.dataset.value ?? cleared));
  });

  addEventListener("beforeunload", (event) => unsent && event.preventDefault());
  table.before(failure);
  current?.setAttribute("aria-current", "true");
}

/**
 * @param {HTMLElement} row
 * @param {string} value
 * @param {string} cleared The value of a row with no button pressed.
 * @returns {string} The value that the row had.
 */
function show(row, value, cleared) {
  const buttons = [...row.querySelectorAll("button")];
  const before = buttons.find((button) => button.ariaPressed === "true")?.dataset.value ?? cleared;
  for (const button of buttons) button.ariaPressed = `${button.dataset.value === value}`;
  for (const tally of document.querySelectorAll("[data-tally]")) {
    const counted = tally.getAttribute("data-tally");
    tally.textContent = `${Number(tally.textContent) + Number(counted === value) - Number(counted === before)}`;
  }
  return before;
}

/** Marks a table's rows one way or the other, with a key or a click each. */

import { messageOf, request } from "../js/api.js";
import { showFailure } from "../js/notices.js";
import { afterSending, send } from "../js/sending.js";

const table = document.querySelector("[data-judges]");
if (table instanceof HTMLElement) judge(table);

/** @param {HTMLElement} table */
function judge(table) {
  const { judges = "", field = "", cleared = "null", after } = table.dataset;
  const rows = /** @type {HTMLElement[]} */ ([...table.querySelectorAll("[data-row]")]);
  /** What the server holds for each row. */
  const saved = new Map(rows.map((row) => [row, valueOf(row, cleared)]));
  let current = rows[0];
  // The page then stays, so that the row can be marked again.
  let hasFailed = false;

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
  async function give(row, value) {
    show(row, value, cleared);
    const body = { ...JSON.parse(row.dataset.row ?? ""), [field]: JSON.parse(value) };
    try {
      await send(() => request("POST", judges, body));
      saved.set(row, value);
    } catch (error) {
      show(row, saved.get(row) ?? cleared, cleared);
      hasFailed = true;
      showFailure(`A row was not saved, and is as it was. ${messageOf(error)}`);
    }
  }

  /** @param {string} key */
  function press(key) {
    const button = current.querySelector(`button[data-key="${key}"]:enabled`);
    if (!button) return;
    give(current, button.getAttribute("data-value") ?? cleared);
    const following = rows[rows.indexOf(current) + 1];
    if (following) moveTo(following);
    else if (after && !hasFailed) afterSending(() => location.assign(after));
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    arrowdown: () => moveTo(rows[rows.indexOf(current) + 1]),
    arrowup: () => moveTo(rows[rows.indexOf(current) - 1]),
    y: () => press("y"),
    n: () => press("n"),
    r: () =>
      afterSending(() =>
        document.querySelector("form [data-key=r]")?.closest("form")?.requestSubmit(),
      ),
  };

  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest(
      "input, select, textarea, dialog",
    );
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
    if (row && button)
      give(row, button.ariaPressed === "true" ? cleared : (button.dataset.value ?? cleared));
  });

  current?.setAttribute("aria-current", "true");
}

/** @param {HTMLElement} row @param {string} cleared */
function valueOf(row, cleared) {
  return row.querySelector("[aria-pressed=true]")?.getAttribute("data-value") ?? cleared;
}

/**
 * @param {HTMLElement} row
 * @param {string} value
 * @param {string} cleared The value of a row with no button pressed.
 */
function show(row, value, cleared) {
  const before = valueOf(row, cleared);
  for (const button of row.querySelectorAll("button"))
    button.ariaPressed = `${button.dataset.value === value}`;
  for (const tally of document.querySelectorAll("[data-tally]")) {
    const counted = tally.getAttribute("data-tally");
    tally.textContent = `${Number(tally.textContent) + Number(counted === value) - Number(counted === before)}`;
  }
}

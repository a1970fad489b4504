/** Opens the concordance behind a figure, and shades the figures by their size. */

import { messageOf, request } from "../js/api.js";
import { element, find } from "../js/dom.js";
import { counted, drawLines } from "./lines.js";

const figures = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".counts td button")]);
const largest = Math.max(...figures.map((figure) => Number(figure.textContent)));
for (const figure of figures)
  figure.style.setProperty("--share", `${Number(figure.textContent) / largest}`);

let latest = "";

document.addEventListener("click", ({ target }) => {
  const terms = /** @type {Element} */ (target).closest("[data-terms]")?.getAttribute("data-terms");
  if (terms) openConcordance(terms);
});

/** @param {string} terms As a query string. */
async function openConcordance(terms) {
  const dialog = find(document, "#concordance", HTMLDialogElement);
  const [title, draft] = [
    find(dialog, "h2", HTMLElement),
    find(dialog, "a.button", HTMLAnchorElement),
  ];
  const holder = find(dialog, "[data-lines]", HTMLElement);
  const query = new URLSearchParams((latest = terms));
  query.set("every_word", `${new URLSearchParams(location.search).has("every_word")}`);
  title.textContent = query.getAll("term").join(", ");
  draft.hidden = true;
  holder.replaceChildren(element("p", { class: "muted" }, "Looking…"));
  dialog.showModal();
  try {
    const { count, rule, lines } = await request(
      "GET",
      `topics/${dialog.dataset.topic}/concordance/?${query}`,
    );
    if (latest !== terms) return;
    const shown = lines.length < count ? `, of which the first ${lines.length} are shown` : "";
    const summary = element(
      "p",
      {},
      `${counted(count, "line", "lines")}${shown}. `,
      element("code", {}, rule),
    );
    holder.replaceChildren(summary, drawLines(lines));
    draft.href = `?${new URLSearchParams({ step: "rules", draft: rule })}`;
    draft.hidden = !rule;
  } catch (error) {
    holder.replaceChildren(element("p", { class: "notice error" }, messageOf(error)));
  }
}

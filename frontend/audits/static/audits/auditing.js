/** In the editor: says where in an audit's sample the person is, and when they have left it. */

import { register } from "../editor/extensions.js";
import { request } from "../js/api.js";
import { element, find } from "../js/dom.js";

/** @typedef {{audit: number, place: number, size: number, left: number}} Place */

const remark = element("span", { class: "grow" });
const link = element("a", { class: "button" }, "See the estimate");
const bar = element("div", { class: "team-bar actions", hidden: true }, remark, link);
find(document, "[data-part=notices]", HTMLElement).before(bar);

let shownFor = 0;
/** Most people are not auditing, so the server is asked again only while this one is. */
let mayBeAuditing = true;

register({
  title: "Audit",
  onChange({ record }) {
    if (record.id === shownFor) return;
    shownFor = record.id;
    if (mayBeAuditing) show(record.id).catch(() => (bar.hidden = true));
    else bar.hidden = true;
  },
});

/** @param {number} sentence */
async function show(sentence) {
  /** @type {Place | null} */
  const found = await request("GET", `sentences/${sentence}/audit/`);
  if (sentence !== shownFor) return;
  mayBeAuditing = Boolean(found);
  if (!found) {
    remark.textContent = "You have left the audit: this sentence is not in its sample.";
    return;
  }
  const { audit, place, size, left } = found;
  const ending = left ? "" : " No other sentence is left to check.";
  remark.textContent = `Audit: sentence ${place} of ${size} in the sample.${ending}`;
  link.href = `/audits/${audit}/`;
  bar.hidden = false;
}

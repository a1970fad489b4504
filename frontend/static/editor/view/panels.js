/** The side panels that other features add, of which one is open at a time. */

import { element } from "../../js/dom.js";
import { part } from "./parts.js";

/**
 * @param {string} title
 * @param {HTMLElement} content
 * @returns {import("../commands/command.js").Action} The command that opens and closes it.
 */
export function addPanel(title, content) {
  const id = `panel-${title}`;
  const section = element(
    "section",
    { "aria-label": title, hidden: true },
    element("h2", {}, title),
    content,
  );
  const button = element(
    "button",
    { type: "button", class: "quiet", "data-command": id, "aria-expanded": "false" },
    title,
  );
  part("panels").append(section);
  part("panel-buttons").append(button);
  const run = () => showPanel(section.hidden ? title : null);
  return { id, title: `Show or hide “${title}”`, run };
}

/** @param {string | null} title The panel to have open, if any. */
export function showPanel(title) {
  for (const section of part("panels").children)
    section.toggleAttribute("hidden", section.ariaLabel !== title);
  for (const button of part("panel-buttons").children)
    button.ariaExpanded = `${button.getAttribute("data-command") === `panel-${title}`}`;
}

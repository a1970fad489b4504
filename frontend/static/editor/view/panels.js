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
  const run = () => {
    const opens = section.hidden;
    for (const other of part("panels").children)
      other.toggleAttribute("hidden", other !== section || !opens);
    for (const other of part("panel-buttons").children)
      other.ariaExpanded = `${other === button && opens}`;
  };
  return { id, title: `Show or hide “${title}”`, run };
}

/** Starts what every page has. A button can also ask for `data-confirm` or `data-opens`. */

import { find } from "./dom.js";
import { listenToForms } from "./forms.js";
import { keepCurrent } from "./live.js";
import { holdDepartures } from "./sending.js";

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const menu = document.querySelector(".site-header .menu");
  if (!menu?.contains(event.target)) menu?.removeAttribute("open");

  const { opens, confirm: question } = event.target.closest("button")?.dataset ?? {};
  if (question && !confirm(question)) event.preventDefault();
  else if (opens) find(document, `#${opens}`, HTMLDialogElement).showModal();
});

listenToForms();
holdDepartures();
keepCurrent();

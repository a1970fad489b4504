/** What any page can ask for by attribute: `data-opens`, `data-confirm`, `data-post`, `data-live`. */

import { messageOf, request } from "./api.js";
import { find } from "./dom.js";
import { keepCurrent, refresh } from "./live.js";

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const menu = document.querySelector(".site-header .menu");
  if (!menu?.contains(event.target)) menu?.removeAttribute("open");

  const { opens, confirm: question, post } = event.target.closest("button")?.dataset ?? {};
  if (question && !confirm(question)) event.preventDefault();
  else if (opens) find(document, `#${opens}`, HTMLDialogElement).showModal();
  else if (post) request("POST", post).then(refresh, (error) => alert(messageOf(error)));
});

keepCurrent();

/** Tells a person that something failed: in the form that they sent, or else over the page. */

import { element } from "./dom.js";

/** @param {string} message @param {Element} [source] What the person used. */
export function showFailure(message, source) {
  const notice = source instanceof HTMLFormElement ? noticeIn(source) : floatingNotice();
  notice.textContent = message;
  notice.removeAttribute("hidden");
}

/** @param {Element} [source] */
export function clearFailure(source) {
  document.getElementById("failure")?.remove();
  source?.querySelector("[role=alert]")?.setAttribute("hidden", "");
}

/** A template places its own where the form's end is the wrong place. @param {Element} form */
function noticeIn(form) {
  const placed = form.querySelector("[role=alert]");
  return placed ?? form.appendChild(element("p", { class: "notice error", role: "alert" }));
}

function floatingNotice() {
  clearFailure();
  const text = element("span", { class: "grow", role: "alert" });
  const close = element("button", { class: "quiet", onclick: () => clearFailure() }, "Close");
  document.body.append(element("div", { id: "failure", class: "notice error" }, text, close));
  return text;
}

/** Notices above the tree: saves that have not reached the server, and the end of the queue. */

import { shape } from "../drawing/shapes.js";
import { addressOf } from "../records.js";
import { commandButton, counted } from "./status.js";

/** @import {Shape} from "../drawing/shapes.js" */

/** @param {string} kind @param {string} text @param {Shape[]} actions */
const notice = (kind, text, ...actions) =>
  shape("p", { class: `notice ${kind}` }, [shape("span", {}, text), ...actions]);

/** @param {import("../editor.js").Editor} editor */
export function drawNotices({ session, state, list }) {
  const { outbox, work } = session;
  if (outbox.obstacle === "other-account") {
    const text =
      "Someone else has signed in to this browser. The unsaved work on this page is kept, and will be sent when its author signs in again.";
    return [notice("error", text, shape("a", { href: "/" }, "Go to the projects"))];
  }
  const notices = outbox.store.values().flatMap(({ id, name, refusal }) => {
    const review = shape("a", { href: addressOf(id), "data-visit": id }, "Review it");
    const text = `${name} was not saved. ${refusal} Your work is kept.`;
    return refusal
      ? notice("error", text, review, commandButton("unsaved", "Download or discard"))
      : [];
  });
  const waiting = outbox.waiting().length;
  const kept = `${counted(waiting, "save")} will be sent by ${waiting === 1 ? "itself" : "themselves"}`;
  if (waiting && outbox.obstacle === "offline") {
    notices.push(
      notice("", `The server cannot be reached. Your work is kept in this browser, and ${kept}.`),
    );
  }
  if (waiting && outbox.obstacle === "disk-full") {
    const cause = "The server’s disk is full: tell its administrator.";
    notices.push(notice("error", `${cause} Your work is kept in this browser, and ${kept}.`));
  }
  if (waiting && outbox.obstacle === "signed-out") {
    const link = shape(
      "a",
      { href: `/accounts/login/?next=${addressOf(state.record.id)}` },
      "Sign in again",
    );
    notices.push(
      notice(
        "error",
        `Your sign-in has expired. Your work is kept, and ${kept} once you are back.`,
        link,
      ),
    );
  }
  if (work.isAtRisk) {
    notices.push(
      notice(
        "error",
        "This browser’s storage is full or turned off, so unsaved changes would not survive a reload. Save often.",
      ),
    );
  }
  if (session.isQueueEmpty && list) {
    const link = shape("a", { href: list.page }, "Back to the list");
    notices.push(notice("", `That was the last in ${list.listing.name}.`, link));
  } else if (session.isQueueEmpty) {
    const link = shape(
      "a",
      { href: `/projects/${state.record.project}/accuracy/` },
      "See what the parser has learned",
    );
    notices.push(notice("", "That was the last sentence in the queue.", link));
  }
  return notices;
}

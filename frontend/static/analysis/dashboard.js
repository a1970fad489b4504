/** Keeps the dashboard current while no job runs, since anyone's approval can start one. */

import { refresh } from "../js/live.js";

const IDLE_INTERVAL_MS = 4000;

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, IDLE_INTERVAL_MS));
  if (!document.hidden && !document.querySelector("[data-busy]")) await refresh();
}

/** A learned tool's page: its forms call the API, and its cases follow the work in the editor. */

import { refresh } from "../js/live.js";
import { listenForCalls } from "../patterns/calls.js";

listenForCalls();
if (document.getElementById("cases")) {
  // Going back from the editor shows the browser's stored copy.
  addEventListener("pageshow", refresh);
  addEventListener("focus", refresh);
}

/** Commands that change the view. None of them edits the sentence. */

import { showKeys } from "../dialogs/keys.js";
import { openPalette } from "../dialogs/palette.js";
import { chooseRows } from "../dialogs/rows.js";
import { toggleFold } from "../navigation.js";
import { requireReadableText, withSettings } from "../state.js";
import { changing, onWord } from "./command.js";

/** @import {Editor} from "../editor.js" */
/** @import {Settings, State} from "../state.js" */

const VIEWS = /** @type {const} */ (["arcs", "tree", "table", "text"]);
const VIEW_TITLES = {
  arcs: "arcs",
  tree: "a hierarchical tree",
  table: "a table",
  text: "CoNLL-U text",
};
const ZOOM = { least: 0.25, most: 3, step: 1.2 };

/**
 * @param {Editor} editor
 * @param {Settings["view"]} view
 * @param {boolean} isCycling Then the text view does not take the keyboard, so that V goes on working.
 */
function show(editor, view, isCycling = false) {
  requireReadableText(editor.state);
  editor.update((state) => withSettings({ ...state, picking: null, typing: null }, { view }));
  editor.page.focus();
  if (isCycling && view === "text") editor.page.source.leave();
}

/** @param {State} state @param {number} factor */
export const zoomed = (state, factor) =>
  withSettings(state, {
    zoom: Math.min(ZOOM.most, Math.max(ZOOM.least, state.settings.zoom * factor)),
  });

/** @param {State} state */
const isDrawn = ({ settings }) => settings.view === "arcs" || settings.view === "tree";

/** @type {import("./command.js").Action[]} */
export const VIEWING_COMMANDS = [
  {
    id: "palette",
    title: "Find any action",
    keys: ["Mod+k", "."],
    whileTyping: true,
    run: (editor) => openPalette(editor),
  },
  {
    id: "word-menu",
    title: "List the actions on this word",
    run: (editor) => openPalette(editor, ["Words", "Arcs", "Tags"]),
  },
  { id: "keys", title: "List and change the keys", keys: ["?"], run: showKeys },
  {
    id: "next-view",
    title: "Next view",
    keys: ["v"],
    run: (editor) =>
      show(editor, VIEWS[(VIEWS.indexOf(editor.state.settings.view) + 1) % VIEWS.length], true),
  },
  ...VIEWS.map((view) => ({
    id: `view-${view}`,
    title: `View as ${VIEW_TITLES[view]}`,
    run: (/** @type {Editor} */ editor) => show(editor, view),
  })),
  { id: "rows", title: "Show or hide a row for a MISC key", keys: ["Shift+v"], run: chooseRows },
  {
    id: "fold",
    title: "Fold or unfold the subtree",
    keys: ["z"],
    applies: (state) => isDrawn(state) && onWord(state),
    run: changing(toggleFold),
  },
  {
    id: "unfold",
    title: "Unfold everything",
    keys: ["Shift+z"],
    applies: (state) => state.folded.length > 0,
    run: changing((state) => ({ ...state, folded: [] })),
  },
  {
    id: "zoom-in",
    title: "Zoom in",
    keys: ["+"],
    repeats: true,
    applies: isDrawn,
    run: changing((state) => zoomed(state, ZOOM.step)),
  },
  {
    id: "zoom-out",
    title: "Zoom out",
    keys: ["-"],
    repeats: true,
    applies: isDrawn,
    run: changing((state) => zoomed(state, 1 / ZOOM.step)),
  },
  {
    id: "zoom-reset",
    title: "Usual size",
    keys: ["="],
    applies: isDrawn,
    run: changing((state) => withSettings(state, { zoom: 1 })),
  },
];

/** Commands that play the sentence's recording. */

import { timeSpanOf, withRanges } from "../context.js";
import { selectedIds } from "../state.js";
import { EditError } from "../tree/sentence.js";

/** @import {Editor} from "../editor.js" */
/** @import {State} from "../state.js" */

/** @param {Editor} editor @param {{start: number, end: number}} span */
function play({ state, player }, span) {
  const { url, refusal } = state.record.sound ?? {};
  if (!url) throw new EditError(refusal);
  return player.play(url, span);
}

/** @param {State} state */
const selectedSpan = (state) => timeSpanOf(withRanges(state.sentence, selectedIds(state)));

/** @type {import("./command.js").Action[]} */
export const SOUND_COMMANDS = [
  {
    id: "play",
    title: "Play or stop the sentence",
    keys: ["Shift+p"],
    applies: (state) => Boolean(state.record.sound),
    run: (editor) =>
      editor.player.isPlaying
        ? editor.player.stop()
        : play(editor, timeSpanOf(editor.state.sentence.tokens)),
  },
  {
    id: "play-words",
    title: "Play the selected words",
    keys: ["Shift+w"],
    applies: (state) => Boolean(state.record.sound) && selectedSpan(state).end < Infinity,
    run: (editor) => play(editor, selectedSpan(editor.state)),
  },
];

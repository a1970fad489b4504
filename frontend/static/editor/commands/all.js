/** Every command, under the heading that the list of keys gives it. */

import { ARC_COMMANDS } from "./arcs.js";
import { CELL_COMMANDS } from "./cells.js";
import { MOVING_COMMANDS } from "./moving.js";
import { SAVING_COMMANDS, SENTENCE_COMMANDS } from "./sentence.js";
import { SOUND_COMMANDS } from "./sound.js";
import { VIEWING_COMMANDS } from "./viewing.js";
import { WORD_COMMANDS } from "./words.js";

/** @param {import("./command.js").Action[]} actions */
const writing = (actions) => actions.map((action) => ({ ...action, writes: true }));

export const COMMANDS = Object.entries({
  Move: MOVING_COMMANDS,
  Arcs: writing(ARC_COMMANDS),
  Tags: writing(CELL_COMMANDS),
  Words: writing(WORD_COMMANDS),
  Save: SAVING_COMMANDS,
  Sentence: SENTENCE_COMMANDS,
  Sound: SOUND_COMMANDS,
  View: VIEWING_COMMANDS,
}).flatMap(([group, actions]) => actions.map((action) => ({ ...action, group })));

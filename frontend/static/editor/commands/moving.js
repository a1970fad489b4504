/** Commands that move the selection. */

import {
  inReadingOrder,
  moveBySiblings,
  moveByWords,
  moveDown,
  moveToDoubt,
  moveToProblem,
  moveUp,
  toggleMark,
} from "../navigation.js";
import { changing } from "./command.js";
import { startPicking } from "./picking.js";

/** @param {typeof moveByWords} move @param {number} rightward */
const sideways = (move, rightward) =>
  changing((state) => move(state, inReadingOrder(state, rightward)));

/** @type {import("./command.js").Action[]} */
export const MOVING_COMMANDS = [
  {
    id: "next-doubt",
    title: "Next doubtful word",
    keys: ["n"],
    run: changing((state) => moveToDoubt(state, 1)),
  },
  {
    id: "previous-doubt",
    title: "Previous doubtful word",
    keys: ["Shift+n"],
    run: changing((state) => moveToDoubt(state, -1)),
  },
  {
    id: "go-to",
    title: "Go to a word by its letters",
    keys: ["g"],
    run: changing((state) => startPicking(state, "goto")),
  },
  {
    id: "left",
    title: "Word to the left",
    keys: ["ArrowLeft"],
    repeats: true,
    run: sideways(moveByWords, -1),
  },
  {
    id: "right",
    title: "Word to the right",
    keys: ["ArrowRight"],
    repeats: true,
    run: sideways(moveByWords, 1),
  },
  { id: "up", title: "Up to the head", keys: ["ArrowUp"], repeats: true, run: changing(moveUp) },
  {
    id: "down",
    title: "Down to a dependent",
    keys: ["ArrowDown"],
    repeats: true,
    run: changing(moveDown),
  },
  {
    id: "left-sibling",
    title: "Sibling to the left",
    keys: ["Shift+ArrowLeft"],
    repeats: true,
    run: sideways(moveBySiblings, -1),
  },
  {
    id: "right-sibling",
    title: "Sibling to the right",
    keys: ["Shift+ArrowRight"],
    repeats: true,
    run: sideways(moveBySiblings, 1),
  },
  {
    id: "first",
    title: "First word",
    keys: ["Home"],
    run: changing((state) => moveByWords(state, -Infinity)),
  },
  {
    id: "last",
    title: "Last word",
    keys: ["End"],
    run: changing((state) => moveByWords(state, Infinity)),
  },
  {
    id: "next-problem",
    title: "Next word with a problem",
    keys: ["p"],
    run: changing(moveToProblem),
  },
  {
    id: "mark",
    title: "Keep this word selected, to select several",
    keys: ["k"],
    run: changing(toggleMark),
  },
  {
    id: "unmark",
    title: "Select one word only",
    keys: ["Escape"],
    applies: (state) => state.marked.length > 0,
    run: changing((state) => ({ ...state, marked: [] })),
  },
];

/** Adds the layer of frames to the editor, in projects that have an inventory of them. */

import { register } from "../editor/extensions.js";
import { isReadOnly } from "../editor/state.js";
import { writeSentence } from "../editor/tree/conllu.js";
import { showPanel } from "../editor/view/panels.js";
import { request } from "../js/api.js";
import { element } from "../js/dom.js";
import { Framing } from "./commands.js";
import { extentOf } from "./layer.js";
import { drawFrames } from "./panel.js";

/** @import {Action} from "../editor/commands/command.js" */
/** @import {Editor} from "../editor/editor.js" */
/** @import {FrameType} from "./commands.js" */

const TITLE = "Frames";
const PAUSE_MS = 150;

const editor = await register({ title: TITLE });
const project = `projects/${editor.state.record.project}/`;
// Without a connection the tree can still be edited, and its frames are kept.
const inventory = await request("GET", `${project}frame-types/?page_size=5000`).catch(() => null);
if (inventory?.results.length) addFrames(editor, inventory.results);

/** @param {Editor} editor @param {FrameType[]} types */
function addFrames(editor, types) {
  const framing = new Framing(editor, types);
  const panel = element("div", { class: "frames" });
  const draw = () => panel.replaceChildren(...drawFrames(framing));
  const suggest = suggester(framing, draw);
  document.head.append(
    element("link", { rel: "stylesheet", href: new URL("frames.css", import.meta.url).href }),
  );
  editor.extend({
    title: TITLE,
    commands: commandsOf(framing),
    panel,
    marks: () => marksOf(framing),
    onChange: () => {
      suggest();
      draw();
    },
  });
  showPanel(TITLE);
}

/** @param {Framing} framing @returns {Action[]} */
function commandsOf(framing) {
  const hasFrame = () => framing.frames.length > 0;
  /** @type {(Omit<Action, "run"> & {act: () => void})[]} */
  const commands = [
    { id: "frame", title: "Make it a trigger", keys: ["q"], act: () => framing.pickFrame() },
    {
      id: "frame-subtree",
      title: "Make its subtree an element",
      keys: ["a"],
      act: () => framing.pickElement("heads"),
    },
    {
      id: "frame-span",
      title: "Make the span an element",
      keys: ["b"],
      act: () => framing.pickElement("words"),
    },
    {
      id: "frame-unexpressed",
      title: "Mark an unexpressed element",
      keys: ["Shift+y"],
      applies: hasFrame,
      act: () => framing.pickUnexpressed(),
    },
    {
      id: "frame-remove",
      title: "Take it out of the frame",
      keys: ["Shift+x"],
      applies: hasFrame,
      act: () => framing.removeSelected(),
    },
    {
      id: "frame-take",
      title: "Take the suggested frame",
      keys: ["y"],
      applies: () => framing.suggestions.length > 0,
      act: () => framing.take(),
    },
    {
      id: "frame-next",
      title: "Next frame",
      keys: ["Shift+q"],
      writes: false,
      applies: () => framing.frames.length > 1,
      act: () => framing.chooseNext(),
    },
  ];
  return commands.map(({ act, ...command }) => ({
    writes: true,
    ...command,
    run: () => {
      showPanel(TITLE);
      act();
    },
  }));
}

/** @param {Framing} framing @returns {Record<string, string>} */
function marksOf({ editor, current, frames }) {
  const inElements =
    current?.elements.flatMap((each) => extentOf(editor.state.sentence, current, each)) ?? [];
  return Object.fromEntries([
    ...inElements.map((id) => [id, "frame-element"]),
    ...frames.flatMap(({ trigger }) => trigger.map((id) => [id, "frame-trigger"])),
  ]);
}

/**
 * Suggestions name words by number, so they are dropped as soon as the sentence changes.
 * @param {Framing} framing
 * @param {() => void} onArrival
 */
function suggester(framing, onArrival) {
  /** @type {unknown} */
  let askedFor;
  let timer = 0;
  return () => {
    const { state } = framing.editor;
    if (state.sentence === askedFor || isReadOnly(state)) return;
    askedFor = state.sentence;
    framing.suggestions = [];
    clearTimeout(timer);
    timer = window.setTimeout(async () => {
      const body = { conllu: writeSentence(state.sentence) };
      const answer = await request("POST", `${project}frame-suggestions/`, body).catch(() => null);
      if (!answer || askedFor !== state.sentence) return;
      framing.suggestions = answer.results;
      onArrival();
    }, PAUSE_MS);
  };
}

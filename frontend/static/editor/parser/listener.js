/** Tells the server's parser of each decision, and takes its answer if that comes in time. */

import { differOnlyInGraph } from "../saving/derived-arcs.js";
import { writeSentence } from "../tree/conllu.js";
import { hear, questionOf } from "./listening.js";

/** @import {Editor} from "../editor.js" */

/** By now the person has read the tree as it stands, so an answer is dropped. */
const LATE_MS = 1500;
/** By now the person is reading the choices for the selected word, so it is left alone. */
const SETTLED_MS = 400;
/** A person cannot have seen a change this soon after it was drawn. */
const UNSEEN_MS = 400;

export class Listener {
  /** Whether a decision still has to be sent. */
  #isDue = false;
  #isAsking = false;
  /** @type {{at: number, sentence: object} | null} The parser's last change to the tree. */
  #change = null;

  /** @param {Editor} editor @param {() => number} now In milliseconds. */
  constructor(editor, now = () => performance.now()) {
    this.editor = editor;
    this.now = now;
  }

  get isBusy() {
    return this.#isAsking;
  }

  /** The person has made a decision. */
  tell() {
    this.#isDue = true;
    this.resume();
  }

  /** The decision was undone, saved or left, and needs no answer. */
  forget() {
    this.#isDue = false;
  }

  /** Whether the tree changed too recently to have been seen. It says so once for each change. */
  hasJustChangedTree() {
    const change = this.#change;
    this.#change = null;
    return change?.sentence === this.editor.state.sentence && this.now() - change.at < UNSEEN_MS;
  }

  /** Send the latest decision, unless a request is under way or the person is in a dialog. */
  async resume() {
    const { editor } = this;
    if (!this.#isDue || this.#isAsking || this.#isInterrupting()) return;
    this.#isDue = false;
    const [asked, conllu, start] = [editor.state, questionOf(editor.state), this.now()];
    if (!conllu) return;
    this.#isAsking = true;
    // On any failure, such as 503 while the parser loads, the arcs stay as they were mended locally.
    const answer = await editor.session
      .request("POST", `sentences/${asked.record.id}/listen/`, { conllu })
      .catch(() => null);
    this.#isAsking = false;
    const { state } = editor;
    const waited = this.now() - start;
    const isCurrent =
      state.record === asked.record &&
      state.past === asked.past &&
      differOnlyInGraph(writeSentence(state.sentence), writeSentence(asked.sentence));
    const isSaving = editor.session.outbox.store.get(state.record.id);
    if (answer && isCurrent && !isSaving && state.settings.mending && waited < LATE_MS) {
      if (this.#isInterrupting()) this.#isDue = true;
      else this.#take(answer, waited > SETTLED_MS ? [state.selection] : []);
    }
    await this.resume();
  }

  /** @param {import("./listening.js").Answer} answer @param {string[]} frozen */
  #take(answer, frozen) {
    const { sentence } = this.editor.state;
    this.editor.update((state) => hear(state, answer, frozen));
    const changed = this.editor.state.sentence;
    if (changed !== sentence) this.#change = { at: this.now(), sentence: changed };
  }

  #isInterrupting() {
    const { state, page } = this.editor;
    return Boolean(state.picking || state.typing || page.hasDialog());
  }
}

/** Opens and saves sentences, and keeps unsaved work in the browser in between. */

import { clashesWith, hasEditsInFollowing, hearOfParse, mergeWith } from "../rebasing.js";
import { isApproved } from "../records.js";
import { isDirty, noting, problemsOf, requireReadableText, select } from "../state.js";
import { writeSentence } from "../tree/conllu.js";
import { EditError } from "../tree/sentence.js";
import { differOnlyInGraph } from "./derived-arcs.js";
import { Outbox } from "./outbox.js";
import { Queue } from "./queue.js";
import { Stopwatch } from "./stopwatch.js";
import { WorkStore } from "./work-store.js";
import { afterSave, nameOfSentence, takeUp, workOf } from "./work.js";

/** @import {SentenceRecord} from "../records.js" */
/** @import {State} from "../state.js" */
/** @import {Answer, PendingSave, Request} from "./outbox.js" */
/** @import {LocalStore} from "./local-store.js" */
/** @import {Work} from "./work.js" */
/**
 * What the session needs of the editor.
 * @typedef {object} Host
 * @property {State} state
 * @property {(change: (state: State) => State) => void} update
 * @property {(theirs: SentenceRecord) => void} showClashes
 * @property {() => void} redraw
 */

/** A second press this soon after the next sentence appears was meant for the one before. */
const DOUBLE_PRESS_MS = 400;

export class EditSession {
  stopwatch = new Stopwatch();
  /**
   * The sentence that was last approved or skipped here, for a way back.
   * @type {{id: number, text: string} | null}
   */
  lastDone = null;
  isQueueEmpty = false;
  #isLeaving = false;
  /** When the editor last moved on to the next sentence by itself. */
  #advancedAt = -Infinity;
  /**
   * The CoNLL-U of the open sentence's saves that the server has not answered yet.
   * @type {string[]}
   */
  #sent = [];

  /**
   * @param {Host} host
   * @param {Request} request
   * @param {{work: LocalStore<Work>, pendingSaves: LocalStore<PendingSave>}} stores
   */
  constructor(host, request, { work, pendingSaves }) {
    this.host = host;
    this.request = request;
    this.work = new WorkStore(work);
    /** @type {Pick<Queue, "fetch" | "prefetch" | "peek">} The editor can put a list in its place. */
    this.queue = new Queue(request, () => pendingSaves.names());
    this.outbox = new Outbox(pendingSaves, request, (pendingSave, answer) =>
      this.#hear(pendingSave, answer),
    );
  }

  /**
   * Store the unsaved work, if there is any. The editor calls this after every edit.
   * @param {State} state
   */
  keep(state) {
    const { id } = state.record;
    if (this.#isUnsaved(state)) this.work.keep(workOf(state, this.#sent));
    else this.work.remove(id);
  }

  /** @param {State} state */
  #isUnsaved(state) {
    return isDirty(state) || (this.#sent.length > 0 && !!this.outbox.store.get(state.record.id));
  }

  /** Store the open sentence's edits again, because another tab may have taken them over. */
  #keepBeforeLeaving() {
    if (isDirty(this.host.state)) this.keep(this.host.state);
  }

  /** Whether closing the page now could delay a save, or lose work. */
  isRiskyToClose() {
    this.#keepBeforeLeaving();
    return this.outbox.waiting().length > 0 || this.work.isAtRisk;
  }

  /** @param {number} id */
  async visit(id) {
    await this.outbox.flush();
    this.open(await this.request("GET", `sentences/${id}/`));
  }

  /** @param {SentenceRecord} record */
  open(record) {
    const refusal = this.outbox.store.get(record.id)?.refusal;
    if (refusal) this.outbox.store.remove(record.id);
    if (record.id !== this.host.state.record.id) this.#keepBeforeLeaving();
    const work = this.work.take(record.id);
    const { state, conflict } = takeUp(record, work, this.host.state.settings);
    this.#sent = work?.sent ?? [];
    this.isQueueEmpty = false;
    this.stopwatch.lap();
    this.host.update(() =>
      refusal ? noting(state, `This sentence was not saved. ${refusal}`, true) : state,
    );
    if (conflict) this.reconcile(conflict);
    this.#lookAhead(record.id);
  }

  /** @param {SentenceRecord} next @param {{id: number, text: string}} done */
  #advanceTo(next, done) {
    this.lastDone = done;
    this.open(next);
    this.#advancedAt = this.stopwatch.now();
  }

  /** Whether an approval or a skip is the second half of a double press, and must be ignored. */
  isDoublePress() {
    const isSudden = this.stopwatch.now() - this.#advancedAt < DOUBLE_PRESS_MS;
    return this.#isLeaving || (isSudden && !this.host.state.past.length);
  }

  /**
   * Earlier saves are sent first, or the queue would offer their sentences again.
   * @param {number} id
   */
  async #lookAhead(id) {
    await this.flush();
    if (this.host.state.record.id === id) await this.queue.prefetch(id);
  }

  async flush() {
    await this.outbox.flush();
    this.host.redraw();
  }

  /** @param {SentenceRecord} theirs */
  reconcile(theirs) {
    if (this.host.state.typing?.error) return;
    if (clashesWith(this.host.state, theirs).length) this.host.showClashes(theirs);
    else this.mergeWith(theirs);
  }

  /**
   * If they split the sentence, the work is also kept for its second half. Version 0 is older than
   * any of that sentence, so the work is merged into it when it is opened.
   * @param {SentenceRecord} theirs
   * @param {Parameters<typeof mergeWith>[2]} [choices]
   */
  mergeWith(theirs, choices) {
    const { state } = this.host;
    if (state.record.id !== theirs.id) return;
    if (theirs.following && hasEditsInFollowing(state, theirs)) {
      const name = nameOfSentence({ ...theirs, position: theirs.position + 1 });
      this.work.keep({ ...workOf(state, []), id: theirs.following.id, name, version: 0 });
    }
    this.host.update((now) => mergeWith(now, theirs, choices));
  }

  /**
   * @param {boolean} approve
   * @returns {boolean} Whether the tree may be saved. If not, the person is shown why.
   */
  #check(approve) {
    requireReadableText(this.host.state);
    const stops = problemsOf(this.host.state).filter(
      ({ severity }) => severity === "broken" || (approve && severity === "incomplete"),
    );
    if (!stops.length) return true;
    const { word, message, severity } = stops[0];
    const cure = severity === "broken" ? "" : " Finish the tree, or save it as a draft.";
    this.host.update((state) =>
      noting(select(state, word ?? state.selection), `Not saved. ${message}${cure}`, true),
    );
    return false;
  }

  /** @param {boolean} approve */
  async #post(approve) {
    const { record, sentence, model } = this.host.state;
    const [conllu, earlier] = [writeSentence(sentence), this.#sent];
    this.#sent = [...new Set([...earlier, conllu])];
    const posted = this.outbox.post({
      id: record.id,
      name: nameOfSentence(record),
      earlier,
      save: {
        version: record.version,
        conllu,
        approve,
        keep_deps: true,
        graph_from: sentence.graphFrom,
        active_seconds: this.stopwatch.lap(),
        started_from_model: model,
      },
    });
    this.keep(this.host.state);
    await posted;
    this.host.redraw();
  }

  async saveDraft() {
    const { state } = this.host;
    if (!this.#check(false)) return;
    if (isDirty(state) || !isApproved(state.record)) await this.#post(false);
    else
      this.host.update((now) => noting(now, "Nothing has changed since this tree was approved."));
  }

  /** If the next sentence has been prefetched, show it at once and save in the background. */
  async approveAndNext() {
    if (this.isDoublePress() || !this.#check(true)) return;
    const { record } = this.host.state;
    const next = this.queue.peek(record.id);
    const isSettled = record.status === "reviewed" && !isDirty(this.host.state);
    const posted = isSettled ? Promise.resolve() : this.#post(true);
    const done = { id: record.id, text: `Approved sentence ${record.position}` };
    if (next && !this.outbox.store.get(next.id)) {
      this.#advanceTo(next, done);
      await Promise.all([posted, this.#refresh(next)]);
    } else {
      await this.#leave(posted, done, () => isApproved(this.host.state.record));
    }
  }

  /**
   * Save any edits as a draft, and set the sentence aside.
   * @param {"skipped" | "excluded"} status
   */
  async setAside(status) {
    const { record } = this.host.state;
    if (this.isDoublePress()) return;
    const isKept = status === "skipped" && isApproved(record) && !isDirty(this.host.state);
    const verb = status === "skipped" ? "Skipped" : "Excluded";
    const text = isKept
      ? `Left sentence ${record.position} as it was`
      : `${verb} sentence ${record.position}`;
    const done = { id: record.id, text };
    const setting = isKept ? Promise.resolve() : this.setStatus(status);
    await this.#leave(setting, done, () => isKept || this.host.state.record.status === status);
  }

  /**
   * Go to the next sentence, after another feature has finished with this one.
   * @param {string} deed What was done to it, as in “Accepted”.
   */
  goOn(deed) {
    const { id, position } = this.host.state.record;
    return this.#leave(Promise.resolve(), { id, text: `${deed} sentence ${position}` }, () => true);
  }

  /** @param {"skipped" | "excluded" | "restored"} status */
  async setStatus(status) {
    const { id } = this.host.state.record;
    if (isDirty(this.host.state)) await this.saveDraft();
    if (isDirty(this.host.state) || this.host.state.record.id !== id) return;
    const record = await this.change("status", { status });
    if (record)
      this.host.update((state) =>
        state.record.id === id
          ? { ...state, record: { ...record, conllu: state.record.conllu } }
          : state,
      );
  }

  /**
   * Ask the server for a change to the open sentence.
   * @param {string} action
   * @param {object} body
   * @returns {Promise<any>} Null if someone else saved first. Their version is then merged in.
   */
  async change(action, body) {
    await this.outbox.flush();
    const { id, version } = this.host.state.record;
    if (this.outbox.store.get(id))
      throw new EditError("This needs the server, and your last save has not reached it yet.");
    try {
      return await this.request("POST", `sentences/${id}/${action}/`, { version, ...body });
    } catch (error) {
      const { status, body: theirs } = /** @type {import("./outbox.js").Failure} */ (error);
      if (status !== 409 || theirs.id !== this.host.state.record.id || theirs.version === version)
        throw error;
      this.reconcile(theirs);
      return null;
    }
  }

  /**
   * Open the next sentence once `finishing` has succeeded, unless the person has edited meanwhile.
   * @param {Promise<void>} finishing
   * @param {{id: number, text: string}} done
   * @param {() => boolean} hasWorked
   */
  async #leave(finishing, done, hasWorked) {
    const mayLeave = () =>
      this.host.state.record.id === done.id &&
      !isDirty(this.host.state) &&
      !this.outbox.store.get(done.id);
    const { sentence } = this.host.state;
    this.#isLeaving = true;
    try {
      await finishing;
      if (
        !mayLeave() ||
        !hasWorked() ||
        !differOnlyInGraph(writeSentence(sentence), writeSentence(this.host.state.sentence))
      )
        return;
      const next = await this.queue.fetch(done.id);
      if (!mayLeave()) return;
      if (next) return this.#advanceTo(next, done);
      this.lastDone = null;
      this.isQueueEmpty = true;
      this.host.redraw();
    } finally {
      this.#isLeaving = false;
    }
  }

  /**
   * A prefetched sentence may have been saved by someone else, or parsed again, since.
   * @param {SentenceRecord} shown
   */
  async #refresh(shown) {
    const fresh = await this.request("GET", `sentences/${shown.id}/`).catch(() => null);
    if (!fresh || this.host.state.record !== shown || this.outbox.store.get(shown.id)) return;
    if (fresh.version === shown.version) this.host.update((state) => hearOfParse(state, fresh));
    else this.reconcile(fresh);
  }

  /** @param {PendingSave} pendingSave @param {Answer} answer */
  #hear({ id, save }, answer) {
    if (answer.kind === "saved") this.work.settle(answer.record, save.conllu);
    if (this.host.state.record.id !== id) {
      if (answer.kind !== "saved" && this.lastDone?.id === id) this.lastDone = null;
      return;
    }
    if (!this.#sent.includes(save.conllu)) {
      // All tabs share the outbox, so this was another tab's save of the same sentence.
      if (answer.kind === "saved" && answer.record.version > this.host.state.record.version)
        this.reconcile(answer.record);
      return;
    }
    if (!this.outbox.waiting().some((waiting) => waiting.id === id)) this.#sent = [];
    if (answer.kind === "saved") {
      this.host.update((state) => afterSave(state, answer.record, save.conllu));
      return;
    }
    if (this.outbox.store.get(id)?.refusal) this.outbox.store.remove(id);
    this.keep(this.host.state);
    if (answer.kind === "refused")
      this.host.update((state) => noting(state, `Not saved. ${answer.message}`, true));
    else this.reconcile(answer.record);
  }
}

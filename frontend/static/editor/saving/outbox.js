/** Saves on their way to the server. Each is stored first, and stays until the server answers. */

import { isApproved } from "../records.js";
import { differOnlyInGraph } from "./derived-arcs.js";

/** @import {SentenceRecord} from "../records.js" */
/** @import {LocalStore} from "./local-store.js" */
/**
 * @typedef {object} Save The body of the request.
 * @property {number} version
 * @property {string} conllu
 * @property {boolean} approve
 * @property {true} keep_deps
 * @property {string} [graph_from]
 * @property {number} active_seconds
 * @property {number | null} started_from_model
 */
/**
 * @typedef {object} PendingSave
 * @property {number} id The sentence's.
 * @property {string} name
 * @property {Save} save
 * @property {string[]} [earlier] The CoNLL-U of the unanswered saves that this one builds on.
 * @property {string} [refusal] Why the server refused it. It then waits for the person.
 */
/**
 * @typedef {{kind: "saved" | "conflict", record: SentenceRecord} | {kind: "refused", message:
 *   string}} Answer
 */
/** @typedef {(method: string, path: string, body?: object) => Promise<any>} Request */
/** @typedef {{status: number, body: any, message: string}} Failure */

const GONE =
  "This sentence was merged into another or deleted, or you lost access to it. Your changes stay in this browser: open another sentence, and download them under “Unsaved work”.";

/**
 * Whether the same save may succeed later. Status 0 means no connection.
 * @param {number} status
 */
const isTemporary = (status) => [0, 401, 408, 429].includes(status) || status >= 500;

/** @type {Record<number, Outbox["obstacle"]>} */
const OBSTACLES = { 401: "signed-out", 507: "disk-full" };

export class Outbox {
  /**
   * Why saves are waiting, if they are.
   * @type {"offline" | "signed-out" | "other-account" | "disk-full" | null}
   */
  obstacle = null;
  #sending = Promise.resolve();

  /**
   * @param {LocalStore<PendingSave>} store
   * @param {Request} request
   * @param {(pendingSave: PendingSave, answer: Answer) => void} onAnswer
   */
  constructor(store, request, onAnswer) {
    this.store = store;
    this.request = request;
    this.onAnswer = onAnswer;
  }

  waiting() {
    return this.store.values().filter(({ refusal }) => !refusal);
  }

  /** @param {PendingSave} pendingSave */
  post(pendingSave) {
    this.store.set(pendingSave.id, pendingSave);
    return this.flush();
  }

  /** Send what waits, one save at a time. */
  flush() {
    const sendAll = async () => {
      let obstacle = null;
      for (const { id } of this.waiting()) obstacle = (await this.#send(id)) ?? obstacle;
      this.obstacle = obstacle;
    };
    this.#sending = this.#sending.then(sendAll, sendAll);
    return this.#sending;
  }

  /** @param {number} id @returns {Promise<Outbox["obstacle"]>} */
  async #send(id) {
    const pendingSave = this.store.get(id);
    if (!pendingSave || pendingSave.refusal) return null;
    /** @type {Answer} */
    let answer;
    try {
      answer = {
        kind: "saved",
        record: await this.request("PUT", `sentences/${id}/`, pendingSave.save),
      };
    } catch (error) {
      const failure = /** @type {Failure} */ (error);
      if (failure.body?.code === "other-account") return "other-account";
      if (isTemporary(failure.status ?? 0)) return OBSTACLES[failure.status] ?? "offline";
      const earlier = failure.status === 409 && earlierSaveIn(failure.body, pendingSave);
      if (earlier) return this.#sendAfter(pendingSave, earlier, failure.body);
      answer = answerTo(pendingSave.save, failure);
    }
    this.#settle(pendingSave, answer);
    this.onAnswer(pendingSave, answer);
    return null;
  }

  /**
   * An earlier save arrived, though its answer was lost. Take that answer now, and send again.
   * @param {PendingSave} pendingSave
   * @param {string} conllu The earlier save's.
   * @param {SentenceRecord} record
   */
  #sendAfter(pendingSave, conllu, record) {
    const save = { ...pendingSave.save, conllu, approve: isApproved(record) };
    const arrived = { ...pendingSave, save };
    this.#settle(arrived, { kind: "saved", record });
    this.onAnswer(arrived, { kind: "saved", record });
    return this.#send(pendingSave.id);
  }

  /**
   * The person may have saved again while this save was on its way.
   * @param {PendingSave} sent
   * @param {Answer} answer
   */
  #settle(sent, answer) {
    const latest = this.store.get(sent.id);
    if (!latest) return;
    const isSame =
      latest.save.conllu === sent.save.conllu && latest.save.approve === sent.save.approve;
    if (answer.kind === "saved") {
      if (isSame) this.store.remove(sent.id);
      else if (latest.earlier?.includes(sent.save.conllu))
        this.store.set(sent.id, {
          ...latest,
          save: { ...latest.save, version: answer.record.version },
        });
    } else if (isSame || answer.kind === "conflict") {
      const refusal =
        answer.kind === "refused"
          ? answer.message
          : `${answer.record.author ?? "Someone"} changed it meanwhile.`;
      this.store.set(sent.id, { ...latest, refusal });
    }
  }
}

/**
 * The CoNLL-U of the earlier save that made the server's version, if one did.
 * @param {SentenceRecord} record
 * @param {PendingSave} pendingSave
 */
function earlierSaveIn(record, { save, earlier = [] }) {
  if (record.version !== save.version + 1 || hasArrived(save, record)) return undefined;
  const own = earlier.find((conllu) => conllu === record.conllu);
  return own ?? earlier.find((conllu) => isDerivedFrom(conllu, record));
}

/**
 * The server may have changed a save's derived arcs. Then only its author tells it from a
 * colleague's edit of the graph.
 * @param {string} conllu
 * @param {SentenceRecord} record
 */
const isDerivedFrom = (conllu, record) => record.by_you && differOnlyInGraph(conllu, record.conllu);

/**
 * If only the answer to a save was lost, the version that it conflicts with is its own.
 * @param {Save} save
 * @param {SentenceRecord} record
 */
function hasArrived(save, record) {
  const isSame = record.conllu === save.conllu;
  const hasNewTree = !differOnlyInGraph(save.graph_from ?? save.conllu, save.conllu);
  const wasDerived = hasNewTree && isDerivedFrom(save.conllu, record);
  return (isSame || wasDerived) && (isApproved(record) || !save.approve);
}

/** @param {Save} save @param {Failure} failure @returns {Answer} */
function answerTo(save, { status, body, message }) {
  if (status === 404) return { kind: "refused", message: GONE };
  if (status !== 409) return { kind: "refused", message };
  return { kind: hasArrived(save, body) ? "saved" : "conflict", record: body };
}

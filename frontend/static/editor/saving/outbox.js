/** Saves on their way to the server. Each is stored first, and stays until the server answers. */

import { isApproved } from "../records.js";

/** @import {SentenceRecord} from "../records.js" */
/** @import {LocalStore} from "./local-store.js" */
/**
 * @typedef {{version: number, conllu: string, approve: boolean, keep_deps: true, active_seconds:
 *   number, started_from_model: number | null}} Save
 */
/**
 * @typedef {{id: number, name: string, save: Save, refusal?: string}} PendingSave A refused one waits
 *   for the person.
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
 * Statuses after which the same save may well succeed. 0 is no connection.
 * @param {number} status
 */
const isPassing = (status) => [0, 401, 408, 429].includes(status) || status >= 500;

/** @type {Record<number, Outbox["obstacle"]>} */
const OBSTACLES = { 401: "signed-out", 507: "disk-full" };

export class Outbox {
  /**
   * Why saves are waiting, if they are.
   * @type {"offline" | "signed-out" | "disk-full" | null}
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
      if (isPassing(failure.status ?? 0)) return OBSTACLES[failure.status] ?? "offline";
      answer = answerTo(pendingSave.save, failure);
    }
    this.#settle(pendingSave, answer);
    this.onAnswer(pendingSave, answer);
    return null;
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
      else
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

/** @param {Save} save @param {Failure} failure @returns {Answer} */
function answerTo(save, { status, body, message }) {
  if (status === 404) return { kind: "refused", message: GONE };
  if (status !== 409) return { kind: "refused", message };
  // A save whose answer was lost on the way back meets itself when it is sent again.
  const hasArrived = body.conllu === save.conllu && (isApproved(body) || !save.approve);
  return { kind: hasArrived ? "saved" : "conflict", record: body };
}

/** Holds the state, runs commands on it, and has the views draw it. */

import { ApiError, messageOf } from "../js/api.js";
import { COMMANDS } from "./commands/all.js";
import { showClashes } from "./dialogs/clashes.js";
import { Keymap, keyCap } from "./keymap.js";
import { NOTHING_KNOWN, knownAnalysesLoader } from "./known-analyses.js";
import { startingAt } from "./lists/stepping.js";
import { Listener } from "./parser/listener.js";
import { isDecision } from "./parser/listening.js";
import { Player } from "./player.js";
import { addressOf } from "./records.js";
import { EditSession } from "./saving/edit-session.js";
import { LocalStore } from "./saving/local-store.js";
import { validator } from "./saving/watching.js";
import { DEFAULT_SETTINGS, isReadOnly, openState } from "./state.js";
import { addedMarks } from "./view/marks.js";
import { Page } from "./view/page.js";
import { addPanel } from "./view/panels.js";

/** @import {Command} from "./commands/command.js" */
/** @import {Extension} from "./extensions.js" */
/** @import {SentenceList} from "./lists/sentence-list.js" */
/** @import {Inventory, ProjectStatus, SentenceRecord} from "./records.js" */
/** @import {Request} from "./saving/outbox.js" */
/** @import {State} from "./state.js" */

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

export class Editor {
  /** @type {Inventory} */
  inventory = { scheme: "ud", upos: [], xpos: [], deprel: [], feats: [] };
  /** @type {(() => void) | null} Set by a picker that opened before the inventory arrived. */
  onInventory = null;
  /** @type {ProjectStatus | null} */
  status = null;
  /** @type {Extension[]} */
  #extensions = [];

  /**
   * @param {HTMLElement} root
   * @param {SentenceRecord} record
   * @param {Request} request
   * @param {SentenceList | null} list What to step through in place of the project's queue.
   */
  constructor(root, record, request, list = null) {
    this.list = list;
    this.player = new Player(() => this.redraw());
    const store = (/** @type {string} */ name) =>
      new LocalStore(() => localStorage, `treemend:${root.dataset.account}:${name}:`);
    this.preferences = store("preferences");
    this.keymap = new Keymap(COMMANDS, this.preferences.get("keys") ?? {});
    this.state = openState(record, { ...DEFAULT_SETTINGS, ...this.preferences.get("settings") });
    this.session = new EditSession(this, request, {
      work: store("work"),
      pendingSaves: store("outbox"),
    });
    if (list) this.session.queue = list;
    this.page = new Page(root, this);
    this.validate = validator(this);
    this.listener = new Listener(this);
    this.loadKnownAnalyses = knownAnalysesLoader(this);
  }

  /** @param {(state: State) => State} change */
  update(change) {
    const before = this.state;
    let state = change(before);
    if (state === before) return;
    // A newly opened sentence uses the last one's tag sets and precedents until its own arrive.
    if (state.known === NOTHING_KNOWN) state = { ...state, known: before.known };
    if (state.record.id !== before.record.id) {
      state = startingAt(state, this.list?.arriveAt(state.record.id)?.word);
      this.player.stop();
    }
    this.state = state;
    const isEdited = state.sentence !== before.sentence;
    if (isEdited || state.record !== before.record || state.typing !== before.typing)
      this.session.keep(state);
    if (state.settings !== before.settings) {
      const { view, zoom, mending, miscKeys } = state.settings;
      this.preferences.set("settings", { view, zoom, mending, miscKeys });
    }
    this.#updateAddress(state);
    if (isEdited || state.record !== before.record) this.consultServer();
    this.#tellParser(before, state);
    this.redraw();
    const watched = /** @type {const} */ (["record", "sentence", "selection", "marked"]);
    if (watched.every((name) => state[name] === before[name])) return;
    for (const { onChange } of this.#extensions) onChange?.(state, this);
  }

  /** Ask for the open sentence's warnings and precedents. Nothing waits for the answers. */
  consultServer() {
    this.validate();
    this.loadKnownAnalyses();
  }

  /** @param {State} state */
  #updateAddress({ record }) {
    const { list } = this;
    const word = list?.item.id === record.id && list.item.word;
    const query = list ? `?${new URLSearchParams({ list: list.address })}` : "";
    const hash = word ? `#word=${word}` : "";
    const address = addressOf(record.id) + query + hash;
    if (location.pathname !== addressOf(record.id)) history.pushState(null, "", address);
    else if (word && location.hash !== hash) history.replaceState(null, "", address);
  }

  /** @param {State} before @param {State} state */
  #tellParser(before, state) {
    if (state.record !== before.record || state.past.length < before.past.length)
      this.listener.forget();
    // After the command that made the decision has finished, since it may open a picker.
    else if (isDecision(before, state)) queueMicrotask(() => this.listener.tell());
    else if (before.picking && !state.picking) queueMicrotask(() => this.listener.resume());
  }

  /** @param {Extension} extension */
  extend(extension) {
    const { title, commands = [], panel, marks, onChange } = extension;
    const added = [...commands, ...(panel ? [addPanel(title, panel)] : [])].map((action) => ({
      ...action,
      group: title,
    }));
    this.keymap = new Keymap([...this.keymap.commands, ...added], this.keymap.rebound);
    this.#extensions.push(extension);
    if (marks) addedMarks.push(marks);
    this.update((state) => ({ ...state }));
    onChange?.(this.state, this);
  }

  redraw() {
    this.page.draw();
  }

  /**
   * Run an action, and show its error to the person if it fails.
   * @param {() => unknown} action
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      const isSignedOut = error instanceof ApiError && error.status === 401;
      const text = isSignedOut ? "Your sign-in has expired. Your work is kept." : messageOf(error);
      this.update((state) => ({
        ...state,
        picking: null,
        note: { text, isError: true, isSignedOut },
      }));
      if (error instanceof TypeError) reportError(error);
    }
  }

  /** @param {(state: State) => State} change */
  edit(change) {
    return this.attempt(() => this.update(change));
  }

  /** @param {string} id */
  command(id) {
    return /** @type {Command} */ (this.keymap.commands.find((command) => command.id === id));
  }

  /** @param {string} id */
  applies(id) {
    const { writes, applies, needsList } = this.command(id);
    if (needsList && !this.list) return false;
    return !(writes && isReadOnly(this.state)) && (applies?.(this.state) ?? true);
  }

  /** @param {string} id */
  run(id) {
    if (this.applies(id)) this.attempt(() => this.command(id).run(this));
  }

  /**
   * A command's keys, as they are printed.
   * @param {string} id
   */
  keyCaps(id) {
    return this.keymap.keysOf(this.command(id)).map((name) => keyCap(name, IS_MAC));
  }

  /** @param {Keymap<Command>} keymap */
  useKeymap(keymap) {
    this.keymap = keymap;
    this.preferences.set("keys", keymap.rebound);
    this.redraw();
  }

  /** @param {SentenceRecord} theirs */
  showClashes(theirs) {
    showClashes(this, theirs);
  }
}

/** Holds the state, runs commands on it, and has the views draw it. */

import { messageOf } from "../js/api.js";
import { COMMANDS } from "./commands/all.js";
import { showClashes } from "./dialogs/clashes.js";
import { Keymap, keyCap } from "./keymap.js";
import { addressOf } from "./records.js";
import { EditSession } from "./saving/edit-session.js";
import { LocalStore } from "./saving/local-store.js";
import { validator } from "./saving/watching.js";
import { DEFAULT_SETTINGS, isReadOnly, noting, openState } from "./state.js";
import { addedMarks } from "./view/marks.js";
import { Page } from "./view/page.js";
import { addPanel } from "./view/panels.js";

/** @import {Command} from "./commands/command.js" */
/** @import {Extension} from "./extensions.js" */
/** @import {Inventory, ProjectStatus, SentenceRecord} from "./records.js" */
/** @import {Request} from "./saving/outbox.js" */
/** @import {State} from "./state.js" */

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

export class Editor {
  /** @type {Inventory} */
  inventory = { scheme: "ud", upos: [], xpos: [], deprel: [], feats: [] };
  /** @type {(() => void) | null} An open list's, to call when the inventory first arrives. */
  onInventory = null;
  /** @type {ProjectStatus | null} */
  status = null;
  /** @type {Extension[]} */
  #extensions = [];

  /** @param {HTMLElement} root @param {SentenceRecord} record @param {Request} request */
  constructor(root, record, request) {
    const store = (/** @type {string} */ name) =>
      new LocalStore(() => localStorage, `treemend:${root.dataset.account}:${name}:`);
    this.preferences = store("preferences");
    this.keymap = new Keymap(COMMANDS, this.preferences.get("keys") ?? {});
    this.state = openState(record, { ...DEFAULT_SETTINGS, ...this.preferences.get("settings") });
    this.session = new EditSession(this, request, {
      work: store("work"),
      pendingSaves: store("outbox"),
    });
    this.page = new Page(root, this);
    this.validate = validator(this);
  }

  /** @param {(state: State) => State} change */
  update(change) {
    const before = this.state;
    const state = change(before);
    if (state === before) return;
    this.state = state;
    const isEdited = state.sentence !== before.sentence;
    if (isEdited || state.record !== before.record || state.typing !== before.typing)
      this.session.keep(state);
    if (state.settings !== before.settings) {
      const { view, zoom, mending } = state.settings;
      this.preferences.set("settings", { view, zoom, mending });
    }
    if (location.pathname !== addressOf(state.record.id))
      history.pushState(null, "", addressOf(state.record.id));
    if (isEdited || state.record !== before.record) this.validate();
    this.redraw();
    const watched = /** @type {const} */ (["record", "sentence", "selection", "marked"]);
    if (watched.every((name) => state[name] === before[name])) return;
    for (const { onChange } of this.#extensions) onChange?.(state, this);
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
   * Do something for the person, and show why if it fails.
   * @param {() => unknown} action
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.update((state) => noting({ ...state, picking: null }, messageOf(error), true));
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
    const { writes, applies } = this.command(id);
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

/** Which key runs which command. Keys are named like `r`, `Shift+n`, `?` and `Mod+Enter`. */

/**
 * @typedef {Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" |
 *   "isComposing" | "keyCode">} KeyPress
 */
/** @typedef {{id: string, keys?: string[]}} Bindable */

/** Browsers report this for any key that an input method is handling. */
const IME_KEY_CODE = 229;
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead"];
/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/** @param {KeyPress} press */
export const isComposing = (press) => press.isComposing || press.keyCode === IME_KEY_CODE;

/**
 * The key names that a press can stand for, in order of preference. One is by the key's position,
 * for keyboards without Latin letters and for those whose digits need Shift.
 * @param {KeyPress} press
 * @returns {string[]}
 */
export function keyNames(press) {
  if (isComposing(press) || MODIFIERS.includes(press.key)) return [];
  const isAltGraph = press.ctrlKey && press.altKey;
  const prefix = isAltGraph
    ? ""
    : (press.ctrlKey || press.metaKey ? "Mod+" : "") + (press.altKey ? "Alt+" : "");
  const shifted = prefix + (press.shiftKey ? "Shift+" : "");
  const key = press.key === " " ? "Space" : press.key;
  if (key.length > 1) return isAltGraph ? [] : [shifted + key];
  if (/[a-z]/i.test(key)) return isAltGraph ? [] : [shifted + key.toLowerCase()];
  const position = /^(?:Key|Digit)(.)$/.exec(press.code)?.[1].toLowerCase();
  if (!position || isAltGraph) return [prefix + key];
  const isAzertyDigit = /\d/.test(position) && !press.shiftKey;
  const names = [prefix + key, shifted + position];
  return isAzertyDigit || /\p{L}/u.test(key) ? names.reverse() : names;
}

/**
 * A key's name as it is printed on a keyboard.
 * @param {string} name
 * @param {boolean} isMac
 */
export function keyCap(name, isMac = false) {
  return name
    .split(/\+(?=.)/)
    .map((part) =>
      part === "Mod"
        ? isMac
          ? "⌘"
          : "Ctrl"
        : (KEY_CAPS[part] ?? part[0].toUpperCase() + part.slice(1)),
    )
    .join("+");
}

/** @template {Bindable} C */
export class Keymap {
  /**
   * @param {C[]} commands
   * @param {Record<string, string[]>} rebound The person's own keys, by command.
   */
  constructor(commands, rebound = {}) {
    this.commands = commands;
    this.rebound = rebound;
  }

  /** @param {Bindable} command */
  keysOf(command) {
    return this.rebound[command.id] ?? command.keys ?? [];
  }

  /**
   * The command for a key press. If several share the key, the first that applies.
   * @param {string[]} names
   * @param {(command: C) => boolean} applies
   */
  commandFor(names, applies = () => true) {
    const holders = names.map((name) =>
      this.commands.filter((command) => this.keysOf(command).includes(name)),
    );
    const rivals = holders.find(({ length }) => length);
    return rivals?.find(applies) ?? rivals?.[0];
  }

  /**
   * Give a command one key, and take that key from any other.
   * @param {Bindable} command
   * @param {string} name
   */
  rebind(command, name) {
    const holder = this.commandFor([name]);
    const freed = holder ? { [holder.id]: this.keysOf(holder).filter((key) => key !== name) } : {};
    return new Keymap(this.commands, { ...this.rebound, ...freed, [command.id]: [name] });
  }
}

/** Merges lists of `name=value` entries by name: FEATS, MISC and a sentence's comments. */

/** @typedef {readonly string[]} Entries */

/** @param {string} entry */
const nameOf = (entry) => entry.split("=")[0].trim();

/** @param {Entries} entries @param {string[]} names */
const named = (entries, ...names) => entries.filter((entry) => names.includes(nameOf(entry)));

/**
 * @param {Entries} base
 * @param {Entries} mine
 * @param {Entries} theirs
 * @param {(mine: Entries, theirs: Entries) => boolean} theirsWins Asked once, with both sides'
 *   entries of the names that they changed differently, if there are any.
 */
export function mergeEntries(base, mine, theirs, theirsWins) {
  /** @param {Entries} a @param {Entries} b @param {string} name */
  const differ = (a, b, name) => named(a, name).join("\n") !== named(b, name).join("\n");
  const order = [...new Set([...theirs, ...base].map(nameOf))];
  let changed = order.filter((name) => differ(theirs, base, name) && differ(theirs, mine, name));
  const clashing = changed.filter((name) => differ(mine, base, name));
  if (clashing.length && !theirsWins(named(mine, ...clashing), named(theirs, ...clashing)))
    changed = changed.filter((name) => !clashing.includes(name));
  let merged = [...mine];
  for (const name of changed) {
    const names = merged.map(nameOf);
    // A new name goes after the one that it follows in their list.
    const previous = order.slice(0, order.indexOf(name)).findLast((each) => names.includes(each));
    const afterPrevious = previous === undefined ? 0 : names.lastIndexOf(previous) + 1;
    const place = names.includes(name) ? names.indexOf(name) : afterPrevious;
    merged = merged.filter((entry) => nameOf(entry) !== name);
    merged.splice(place, 0, ...named(theirs, name));
  }
  return merged;
}

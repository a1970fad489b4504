/** The places where one line names another: HEAD, DEPS, and `CopyOf` and `CxnElt` in MISC. */

import { joinItems, nameOf, splitItems } from "./cells.js";
import { BLANK } from "./sentence.js";

/** @import {Token} from "./sentence.js" */
/** @typedef {(id: string) => string | null} Rename Null removes the reference. */

/** @param {Token} line @param {Rename} rename @returns {Token} */
export function withReferences(line, rename) {
  const head = rename(line.head);
  return {
    ...line,
    head: head ?? BLANK,
    deprel: head ? line.deprel : BLANK,
    deps: joinItems(renamedPrefixes(splitItems(line.deps), rename)),
    misc: renamedInMisc(line.misc, rename),
  };
}

/** @param {string[]} items Of the form `ID:label`. @param {Rename} rename */
const renamedPrefixes = (items, rename) =>
  items.flatMap((item) => {
    const colon = item.indexOf(":");
    if (colon < 0) return [item];
    const id = rename(item.slice(0, colon));
    return id ? [id + item.slice(colon)] : [];
  });

/** @param {string} misc @param {Rename} rename */
export function renamedInMisc(misc, rename) {
  const items = splitItems(misc).flatMap((item) => {
    const name = nameOf(item);
    const value = item.slice(name.length + 1);
    if (!value || !["CopyOf", "CxnElt"].includes(name)) return [item];
    const renamed =
      name === "CopyOf" ? rename(value) : renamedPrefixes(value.split(","), rename).join(",");
    return renamed ? [`${name}=${renamed}`] : [];
  });
  return joinItems(items);
}

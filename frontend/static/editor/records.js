/** The shapes of what the server sends. */

/** @import {Proposal} from "./parser/guesses.js" */
/** @typedef {{id: number, version: number, status: string, text: string}} Neighbour */
/**
 * @typedef {object} SentenceRecord
 * @property {number} id
 * @property {number} version
 * @property {string} status
 * @property {string} split
 * @property {string} conllu
 * @property {number} project
 * @property {number} corpus
 * @property {string} corpus_name
 * @property {number} position
 * @property {boolean} several_roots
 * @property {boolean} can_edit
 * @property {boolean} own_copy Whether saves go to this person's own copy, in double annotation.
 * @property {"person" | "upload" | "parser"} source Who made the tree in `conllu`.
 * @property {number[]} given_arcs The words whose arcs the upload gave, in a parser's tree.
 * @property {import("./rows.js").TagColumn[][]} proposed_tags For each word, the columns that the
 *   parser filled.
 * @property {number[]} answered_arcs The words whose arcs people gave as answers to questions.
 * @property {string[]} annotated_columns
 * @property {string} misc_rows The MISC keys that the project shows as rows.
 * @property {string} language
 * @property {{url: string | null, refusal: string} | null} sound
 * @property {boolean} ends_document
 * @property {string | null} author
 * @property {boolean} by_you Whether the person at this page saved the tree.
 * @property {number} reshaped_version The version made by its last split or merge, or 0.
 * @property {Proposal | null} proposal
 * @property {Neighbour | null} previous
 * @property {Neighbour | null} following
 */
/** @typedef {{value: string, description: string, count: number}} Label */
/**
 * @typedef {Record<"upos" | "xpos" | "deprel" | "feats", Label[]> & {scheme: "ud" | "own"}}
 *   Inventory
 */
/**
 * @typedef {object} ProjectStatus
 * @property {{id: number, number: number} | null} serving
 * @property {boolean} learning
 * @property {number} sentences_needed
 * @property {boolean} workers
 * @property {string} notice Why there is no parser, or only the small one.
 * @property {number} approved
 * @property {number} to_correct
 */
/**
 * @typedef {object} Revision
 * @property {number} id
 * @property {number} sentence
 * @property {string | null} author
 * @property {string} kind
 * @property {string} note
 * @property {string} status
 * @property {string} created
 * @property {string} conllu
 * @property {string | null} proposal
 */

/** @param {{status: string}} record */
export const isApproved = ({ status }) => status === "approved" || status === "reviewed";

/** @param {number} id */
export const addressOf = (id) => `/sentences/${id}/`;

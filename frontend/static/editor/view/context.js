/** The line under the running text: the sentence's name, speaker, sound and translations. */

import { contextOf } from "../context.js";
import { shape } from "../drawing/shapes.js";
import { commandButton } from "./status.js";

/** @param {import("../editor.js").Editor} editor */
export function drawContext({ state, player }) {
  const { sentId, speaker, aboutSpeaker, texts } = contextOf(state.sentence);
  const about = aboutSpeaker.map(({ key, value }) => `${key}: ${value}`).join("\n");
  /** @param {string} key @param {string} value @param {string} [title] */
  const entry = (key, value, title) =>
    shape("span", { class: "entry", title }, [shape("small", {}, key), shape("bdi", {}, value)]);
  return [
    state.record.sound && commandButton("play", player.isPlaying ? "■ Stop" : "▶ Play"),
    sentId && entry("sent_id", sentId),
    speaker && entry("speaker", speaker, about),
    ...texts.map(({ key, value }) => entry(key, value)),
  ].filter((drawn) => !!drawn);
}

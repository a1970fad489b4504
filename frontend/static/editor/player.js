/** Plays a stretch of a recording. Nothing is fetched until the person asks for sound. */

const UNPLAYABLE =
  "The sound could not be played. Its file may be missing, or in a format that this browser lacks.";

/** @param {HTMLAudioElement} audio */
function whenSeekable(audio) {
  return new Promise((resolve, reject) => {
    if (audio.readyState >= audio.HAVE_METADATA) resolve(null);
    [audio.onloadedmetadata, audio.onerror] = [resolve, reject];
  });
}

export class Player {
  /** @type {HTMLAudioElement | null} */
  audio = null;
  #url = "";
  #end = Infinity;
  #timer = 0;
  /** Goes up at each stop, so that a sound that is still loading does not start after it. */
  #turn = 0;

  /** @param {() => void} onChange Called when the sound starts or stops. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get isPlaying() {
    return this.audio?.paused === false;
  }

  /** @param {string} url @param {{start: number, end: number}} span In seconds. */
  async play(url, { start, end }) {
    this.stop();
    const audio = (this.audio ??= this.#makeAudio());
    const turn = this.#turn;
    if (url !== this.#url || audio.error) audio.src = url;
    this.#url = url;
    try {
      await whenSeekable(audio);
      if (turn !== this.#turn) return;
      [this.#end, audio.currentTime] = [end, start];
      await audio.play();
    } catch (error) {
      // Stopping a sound that has not started yet aborts it.
      if (error instanceof DOMException && error.name === "AbortError") return;
      this.stop();
      throw new Error(UNPLAYABLE, { cause: error });
    }
  }

  stop() {
    this.#turn++;
    clearTimeout(this.#timer);
    this.audio?.pause();
  }

  #makeAudio() {
    const audio = new Audio();
    for (const event of ["play", "pause"]) audio.addEventListener(event, this.onChange);
    for (const event of ["playing", "seeked"])
      audio.addEventListener(event, () => this.#stopAtEnd(audio));
    return audio;
  }

  /**
   * By a timer, because `timeupdate` comes only four times a second, which is longer than a word.
   * @param {HTMLAudioElement} audio
   */
  #stopAtEnd(audio) {
    clearTimeout(this.#timer);
    if (audio.paused || this.#end === Infinity) return;
    const left = this.#end - audio.currentTime;
    if (left <= 0.005) audio.pause();
    else this.#timer = setTimeout(() => this.#stopAtEnd(audio), Math.min(1000 * left, 1000));
  }
}

/**
 * Sends a page's changes to the server one at a time, and keeps the page open until they arrive.
 * So a batch is never applied, and a table never downloaded, before the last tick is saved.
 */

/** @type {Promise<unknown> | null} */
let last = null;
/** @type {(() => void) | null} */
let nextStep = null;
let calls = 0;

const isSending = () => last !== null;

/** Returns a test of whether nothing has been on its way from now until the test is made. */
export function watchForQuiet() {
  const [wasQuiet, callsBefore] = [!isSending(), calls];
  return () => wasQuiet && calls === callsBefore;
}

/**
 * If a call fails, those that wait behind it fail with its error and are not sent.
 * @template Answer
 * @param {() => Promise<Answer>} call
 * @returns {Promise<Answer>}
 */
export function send(call) {
  const answer = (last ?? Promise.resolve()).then(call);
  last = answer;
  calls += 1;
  /** @param {boolean} hasArrived */
  const finish = (hasArrived) => {
    if (last !== answer) return;
    const step = nextStep;
    last = nextStep = null;
    if (hasArrived) step?.();
  };
  answer.then(
    () => finish(true),
    () => finish(false),
  );
  return answer;
}

/**
 * Leave the page once all has arrived. The last wish counts, and a failure cancels it.
 * @param {() => void} step
 */
export function afterSending(step) {
  if (isSending()) nextStep = step;
  else step();
}

export function holdDepartures() {
  /** @param {Event} event @param {() => void} repeat */
  const hold = (event, repeat) => {
    if (!isSending() || event.defaultPrevented) return;
    event.preventDefault();
    afterSending(repeat);
  };
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const opensTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link && !opensTab) hold(event, () => link.click());
  });
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!closesDialog(event)) hold(event, () => form.requestSubmit(event.submitter));
  });
  addEventListener("beforeunload", (event) => isSending() && event.preventDefault());
}

/** @param {SubmitEvent} event */
export function closesDialog({ target, submitter }) {
  const form = /** @type {HTMLFormElement} */ (target);
  return (submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) === "dialog";
}

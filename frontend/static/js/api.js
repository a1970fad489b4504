/** Calls the REST API with the browser's session. */

const ROOT = "/api/v1/";
const OFFLINE = "The server cannot be reached. Check the connection, and try again.";

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came
   * @param {any} body
   */
  constructor(status, body) {
    super(body?.detail ?? explain(status));
    this.status = status;
    this.body = body;
  }
}

/** @param {number} status */
function explain(status) {
  if (status === 0) return OFFLINE;
  if (status === 413) return "This is larger than the server accepts. Send it in parts.";
  return `The server answered with error ${status}. Try again; its log has the details.`;
}

/** @param {string} path Relative to /api/v1/, or whole, as a template's `url` tag gives it. */
function addressOf(path) {
  return new URL(path, location.origin + ROOT);
}

/**
 * The token is read each time, because signing in again in another tab replaces it. The server
 * refuses the request if that sign-in was not by the person whom this page was drawn for.
 */
function sessionHeaders() {
  return {
    "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
    "X-Treemend-User": document.body.dataset.user ?? "",
  };
}

/**
 * @param {string} method
 * @param {string} path under /api/v1/
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>} the JSON answer, or null if there is none
 */
export async function request(method, path, body, headers = {}) {
  const response = await fetch(addressOf(path), {
    method,
    headers: { "Content-Type": "application/json", ...sessionHeaders(), ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, null);
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new ApiError(response.status, answer);
  if (answer === null) throw new ApiError(0, null); // cut off on its way
  return answer;
}

/**
 * The keys of requests that are under way, or that may have arrived although no answer did.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/**
 * Gives every attempt at one request the same key, so that the server does its work once.
 * @param {string} summary Equal for attempts at the same request.
 * @param {(key: string) => Promise<any>} attempt
 */
async function withKey(summary, attempt) {
  const key = unanswered.get(summary) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(summary, key);
  try {
    const answer = await attempt(key);
    unanswered.delete(summary);
    return answer;
  } catch (error) {
    const wasRefused = error instanceof ApiError && error.status > 0 && error.status < 500;
    if (wasRefused) unanswered.delete(summary);
    throw error;
  }
}

/**
 * As `request`, for one that makes something: a double click or a retry does not make a second.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export function requestOnce(method, path, body) {
  const summary = JSON.stringify([method, path, body]);
  return withKey(summary, (key) => request(method, path, body, { "Idempotency-Key": key }));
}

/**
 * Send files, once. `fetch` cannot report how far an upload is.
 * @param {string} path
 * @param {FormData} form
 * @param {(share: number) => void} onProgress
 * @returns {Promise<any>}
 */
export function upload(path, form, onProgress) {
  const parts = [...form].map(([name, part]) =>
    part instanceof File ? [name, part.name, part.size] : [name, part],
  );
  return withKey(JSON.stringify([path, parts]), (key) => transferOf(path, form, key, onProgress));
}

/**
 * @param {string} path
 * @param {FormData} form
 * @param {string} key
 * @param {(share: number) => void} onProgress
 */
function transferOf(path, form, key, onProgress) {
  return new Promise((resolve, reject) => {
    const transfer = new XMLHttpRequest();
    transfer.open("POST", addressOf(path));
    transfer.responseType = "json";
    for (const [name, value] of Object.entries(sessionHeaders()))
      transfer.setRequestHeader(name, value);
    transfer.setRequestHeader("Idempotency-Key", key);
    transfer.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    transfer.onloadend = () => {
      if (transfer.status >= 200 && transfer.status < 300) resolve(transfer.response);
      else reject(new ApiError(transfer.status, transfer.response));
    };
    transfer.send(form);
  });
}

/**
 * Wait for a job.
 * @param {number} id
 * @param {(share: number) => void} onProgress
 * @returns {Promise<any>} its result; rejects with its error
 */
export async function jobResult(id, onProgress) {
  for (;;) {
    const job = await request("GET", `jobs/${id}/`);
    if (job.state === "done") return job.result;
    if (job.state === "failed" || job.state === "cancelled")
      throw new Error(job.error || "It was cancelled.");
    onProgress(job.progress);
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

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

/** Read each time, because signing in again in another tab replaces it. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * @param {string} method
 * @param {string} path under /api/v1/
 * @param {unknown} [body]
 * @returns {Promise<any>} the JSON answer, or null if there is none
 */
export async function request(method, path, body) {
  const response = await fetch(addressOf(path), {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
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
 * Send files. `fetch` cannot report how far an upload is.
 * @param {string} path
 * @param {FormData} form
 * @param {(share: number) => void} onProgress
 * @returns {Promise<any>}
 */
export function upload(path, form, onProgress) {
  return new Promise((resolve, reject) => {
    const transfer = new XMLHttpRequest();
    transfer.open("POST", addressOf(path));
    transfer.responseType = "json";
    transfer.setRequestHeader("X-CSRFToken", csrfToken());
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

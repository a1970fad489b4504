/**
 * Keeps parts of a page current. While any element has `data-busy`, the page is fetched again,
 * and each `data-live` element takes the content of the one with its id.
 */

const INTERVAL_MS = 1500;

export async function refresh() {
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (!response?.ok) return;
  if (response.redirected) return location.assign(response.url);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const shown of document.querySelectorAll("[data-live]")) {
    const newer = fresh.getElementById(shown.id);
    if (newer && markup(newer) !== markup(shown)) shown.replaceWith(newer);
  }
}

/**
 * Without the CSRF token, which differs each time and would cost the person their focus.
 * @param {Element} part
 */
function markup(part) {
  return part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
}

export async function keepCurrent() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (!document.hidden && document.querySelector("[data-busy]")) await refresh();
  }
}

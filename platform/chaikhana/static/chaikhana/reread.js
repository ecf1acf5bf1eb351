/** For scripts that keep parts of a page as the server would draw them now. */

const PATIENCE_MS = 15_000;

/**
 * Never throws. If no answer comes in time, the status is 0 and the page is empty.
 * @param {RequestInit} [request]
 */
export async function reread(request) {
  let [status, html] = [0, ""];
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const answer = await fetch(location.href, { signal, ...request });
    [status, html] = [answer.status, await answer.text()];
  } catch {
    // The caller knows whether to ask again.
  }
  return { status, page: new DOMParser().parseFromString(html, "text/html") };
}

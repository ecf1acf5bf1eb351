/** Calls to the HTTP API, signed by the page's session. */

/**
 * @typedef {object} Answer
 * @property {boolean} ok
 * @property {number} status 0 when the server could not be reached in time
 * @property {any} body the JSON, or null
 */

/**
 * Never throws.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path under /api/v1/
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, body, patienceMs = 8000) {
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "",
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(patienceMs),
    });
    const json = await response.json().catch(() => null);
    return { ok: response.ok, status: response.status, body: json };
  } catch {
    return { ok: false, status: 0, body: null };
  }
}

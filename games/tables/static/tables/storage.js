/** What this browser remembers of its last few tables. Storage may be full or forbidden. */

const KEPT = 20;

/**
 * @param {string} kind
 * @returns {[string, unknown][]} oldest first
 */
function shelf(kind) {
  try {
    const stored = JSON.parse(localStorage.getItem(`chaikhana.${kind}`) ?? "[]");
    return Array.isArray(stored) ? stored.filter(Array.isArray).map(([a, b]) => [a, b]) : [];
  } catch {
    return [];
  }
}

/**
 * @param {string} kind
 * @param {string} table
 * @returns {any}
 */
export function recall(kind, table) {
  return shelf(kind).find(([id]) => id === table)?.[1];
}

/**
 * @param {string} kind
 * @param {string} table
 * @param {unknown} value
 */
export function remember(kind, table, value) {
  const entries = [...shelf(kind).filter(([id]) => id !== table), [table, value]];
  try {
    localStorage.setItem(`chaikhana.${kind}`, JSON.stringify(entries.slice(-KEPT)));
  } catch {
    // The game goes on without it.
  }
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {any}
 */
export const one = (selector, within = document) => within.querySelector(selector);

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {any[]}
 */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/**
 * The template holds every word, so that it can be translated; a script only picks among them.
 * @param {HTMLElement[]} elements each shown while the fact named in its `data-if` is true
 * @param {Record<string, unknown>} facts
 */
export function reveal(elements, facts) {
  for (const element of elements) element.hidden = !facts[element.dataset.if ?? ""];
}

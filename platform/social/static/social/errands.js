/** What the scripts that follow the news share. */

const RETRY_MS = 4000;

/**
 * Runs `fetchAndShow` once at a time, again if it was asked for meanwhile or answered false.
 * @param {() => Promise<boolean>} fetchAndShow
 * @param {number} restMs the least time between two runs
 */
export function inTurn(fetchAndShow, restMs = 0) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      const done = await fetchAndShow();
      wanted ||= !done;
      await new Promise((resume) => setTimeout(resume, Math.max(restMs, done ? 0 : RETRY_MS)));
    }
    running = false;
  };
}

/** Whether asking again might help. @param {{status: number}} answer */
export const isPassing = ({ status }) => status === 0 || status === 429 || status >= 500;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children a string is always text
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** Resolves once they apply. @param {string} href */
export const addStyles = (href) =>
  new Promise((onload) => document.head.append(make("link", { rel: "stylesheet", href, onload })));

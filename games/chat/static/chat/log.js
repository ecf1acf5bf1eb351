/** The messages. Another player's opens the ways to mute, block or report them. */

import { gettext } from "chaikhana/words.js";
import { make } from "social/errands.js";

const MOST_SHOWN = 100;
const NEAR_THE_END_PX = 60;

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {string} name
 * @property {boolean} mine
 * @property {string} text
 * @property {string | null} phrase
 */

/** @typedef {{key: string, text: string, label: string | null}} Phrase */

export class Log {
  element = make("div", { className: "chat-log", role: "log", tabIndex: 0 });
  /** @type {Map<number, HTMLElement>} */
  #lines = new Map();
  /** @type {Phrase[]} */
  #phrases = [];
  /** None for a visitor. @type {string | null} */
  #reportUrl = null;
  #put;

  /** @param {(path: string) => unknown} put */
  constructor(put) {
    this.#put = put;
    this.element.ariaLabel = gettext("Messages");
    this.element.dataset.empty = gettext("Nobody has said anything yet.");
  }

  /**
   * Lines that are still wanted stay, so that a screen reader does not read them out again.
   * @param {Phrase[]} phrases
   * @param {string | null} reportUrl
   * @param {Message[]} kept
   */
  reset(phrases, reportUrl, kept) {
    [this.#phrases, this.#reportUrl] = [phrases, reportUrl];
    for (const id of this.#lines.keys()) if (!kept.some((each) => each.id === id)) this.#drop(id);
  }

  /** @param {Message[]} messages */
  add(messages) {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    const fresh = messages.filter(({ id }) => !this.#lines.has(id));
    for (const message of fresh) {
      const line = this.#line(message);
      const later = Math.min(...[...this.#lines.keys()].filter((id) => id > message.id));
      this.element.insertBefore(line, this.#lines.get(later) ?? null);
      this.#lines.set(message.id, line);
    }
    while (this.#lines.size > MOST_SHOWN) this.#drop(Math.min(...this.#lines.keys()));
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX) this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {number} id */
  #drop(id) {
    this.#lines.get(id)?.remove();
    this.#lines.delete(id);
  }

  /** @param {Message} message */
  #line({ name, mine, text, phrase }) {
    const ariaLabel = this.#phrases.find(({ key }) => key === phrase)?.label;
    const reaction = ariaLabel ? { role: "img", ariaLabel, className: "chat-reaction" } : {};
    const words = [make("b", {}, make("bdi", {}, name)), " ", make("bdi", reaction, text)];
    const line = make("div", { className: mine ? "chat-line chat-mine" : "chat-line" });
    if (mine || !this.#reportUrl) line.append(make("p", { className: "chat-said" }, ...words));
    else {
      const said = make("button", { className: "chat-said", ariaExpanded: "false" }, ...words);
      said.onclick = () => this.#toggle(said, name);
      line.append(said);
    }
    return line;
  }

  /** @param {HTMLElement} said @param {string} name */
  #toggle(said, name) {
    const open = this.element.querySelector('[aria-expanded="true"]');
    open?.setAttribute("aria-expanded", "false");
    open?.nextElementSibling?.remove();
    if (open === said) return;
    const who = encodeURIComponent(name);
    const deed = (/** @type {string} */ list, /** @type {string} */ label) => {
      const onclick = () => {
        this.element.focus();
        this.#put(`${list}/${who}`);
      };
      return make("button", { onclick }, label);
    };
    // In a tab of its own, so that a clock never runs out behind it.
    const report = { href: this.#reportUrl?.replace("NAME", who), target: "_blank" };
    const deeds = make(
      "div",
      { className: "chat-deeds" },
      deed("mutes", gettext("Mute")),
      deed("blocks", gettext("Block")),
      make("a", report, gettext("Report")),
    );
    said.ariaExpanded = "true";
    said.after(deeds);
    deeds.scrollIntoView({ block: "nearest" });
  }
}

/** A channel's messages and the ways to add to them. Any `[data-chat]` in the page becomes one. */

import { call } from "chaikhana/http.js";
import { gettext } from "chaikhana/words.js";
import { addStyles, inTurn, isPassing, make } from "social/errands.js";
import { listen } from "social/news.js";
import { Log } from "./log.js";

// However busy a channel is, a reader asks about it no more often than this.
const REST_MS = 700;

/** @typedef {import("./log.js").Message} Message */
/** @typedef {import("./log.js").Phrase} Phrase */

let styled = false;

/**
 * @param {HTMLElement} element
 * @param {object} options
 * @param {string} options.channel
 * @param {(message: Message) => void} [options.onMessage] each new one, but never the history
 * @param {() => void} [options.onSent] when the reader has sent a phrase
 */
export function mountChat(element, { channel, onMessage, onSent }) {
  if (!styled) addStyles(import.meta.resolve("./panel.css"));
  styled = true;
  const log = new Log((path) => change("PUT", path).then((done) => done && refresh()));
  const quick = make("div", { className: "chat-quick", role: "group", hidden: true });
  quick.ariaLabel = gettext("Quick phrases");
  const field = make("input", { dir: "auto", autocomplete: "off", enterKeyHint: "send" });
  field.ariaLabel = field.placeholder = gettext("Message");
  const send = make("button", {}, gettext("Send"));
  const form = make("form", { hidden: true, onsubmit: type }, field, send);
  const limitation = make("p", { className: "chat-note" });
  const complaint = make("p", { className: "chat-note chat-complaint", role: "alert" });
  element.replaceChildren(
    make("div", { className: "chat-panel" }, log.element, complaint, quick, form, limitation),
  );

  /** The last id that has been shown; null before the history has come. @type {number | null} */
  let last = null;
  let [whole, busy] = [true, false];

  const look = inTurn(async () => {
    const anew = whole;
    whole = false;
    const answer = await call("GET", `chat/${channel}${anew ? "" : `?after=${last}`}`);
    if (answer.ok) draw(answer.body, anew);
    else {
      whole ||= anew;
      if (!isPassing(answer)) limitation.textContent = answer.body?.message ?? "";
    }
    return !isPassing(answer);
  }, REST_MS);

  /** @param {any} chat @param {boolean} anew */
  function draw(chat, anew) {
    /** @type {Message[]} */
    const messages = chat.messages;
    if (anew) {
      log.reset(chat.phrases, chat.report_url, messages);
      field.maxLength = chat.longest;
      if (!quick.children.length) quick.append(...chat.phrases.map(phraseButton));
    }
    log.add(messages);
    form.hidden = chat.voice !== "text";
    quick.hidden = form.hidden && chat.voice !== "phrases";
    limitation.textContent = chat.limitation;
    // What was said during a hush has yet to be fetched.
    whole ||= chat.voice === "hushed";
    for (const each of messages) if (last !== null && each.id > last) onMessage?.(each);
    last = Math.max(last ?? 0, messages.at(-1)?.id ?? 0);
  }

  /** @param {Phrase} phrase */
  function phraseButton({ key, text, label }) {
    const onclick = async () => (await say({ phrase: key })) && onSent?.();
    const className = label ? "chat-reaction" : "";
    return make("button", { type: "button", className, ariaLabel: label, onclick }, text);
  }

  /** @param {Event} event */
  async function type(event) {
    event.preventDefault();
    const text = field.value;
    if (text.trim() && (await say({ text })) && field.value.startsWith(text)) {
      field.value = field.value.slice(text.length);
    }
  }

  /** @param {object} saying */
  async function say(saying) {
    // A double tap says it once.
    if (busy) return false;
    busy = true;
    const done = await change("POST", `chat/${channel}`, saying);
    busy = false;
    log.scrollToEnd();
    look();
    return done;
  }

  /** @param {"POST" | "PUT"} method @param {string} path @param {object} [body] */
  async function change(method, path, body) {
    complaint.textContent = "";
    const answer = await call(method, path, body);
    const unreachable = gettext("The server cannot be reached. Try again.");
    if (!answer.ok) complaint.textContent = answer.body?.message ?? unreachable;
    return answer.ok;
  }

  function refresh() {
    whole = true;
    look();
  }

  look();
  listen(`chat:${channel}`, look, { fromStart: true });
  return { refresh, show: () => log.scrollToEnd() };
}

for (const element of document.querySelectorAll("[data-chat]")) {
  const channel = element.getAttribute("data-chat") ?? "";
  mountChat(/** @type {HTMLElement} */ (element), { channel });
}

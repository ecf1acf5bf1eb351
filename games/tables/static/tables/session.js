/** One viewer's state at a table, kept equal to the server's; and the moves that are on their way. */

import { Countdown, now } from "./clock.js";
import { Link } from "./socket.js";
import { applyEvent } from "./view.js";

/** @import { News, View } from "./view.js" */

/**
 * @typedef {object} Command
 * @property {number} seq
 * @property {string} move
 * @property {boolean} careful
 */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(before: View) => void} moved the view has been replaced
 * @property {(message: any) => void} answered an answer to anything but a move
 * @property {(since: number) => void} unanswered questions asked before this moment are lost
 * @property {(refusal: Refusal) => void} refused
 */

/** @typedef {{code: string, message: string, seq?: number, move?: string}} Refusal */

const RESEND_AFTER_MS = 2000;
/** A beat that claims this much more time than is shown is worth checking by a round trip. */
const CLOCK_DOUBT_MS = 1500;
const SLOW_HANDSHAKE_MS = 500;

export class Session {
  countdown = new Countdown();
  /** @type {boolean[] | null} */
  online = null;
  /** @type {News[]} the events of the last seat to move, in order */
  trail = [];
  /** @type {(Command & {code: string, message: string}) | null} */
  warning = null;
  /** @type {Command[]} each is sent once the one before it is accepted */
  #queue = [];
  #sentAt = 0;
  #syncedAt = 0;
  #syncing = false;
  /** The latest round trip: the time that a push took to come, and that a move will take to go. */
  #lag = 0;
  #listener;

  /**
   * @param {View} view as the page came with it
   * @param {Listener} listener
   */
  constructor(view, listener) {
    this.view = view;
    this.#listener = listener;
    this.link = new Link(`tables/${view.table}`, {
      hear: (m) => this.#hear(m),
      changed: listener.changed,
    });
    this.countdown.set(view.ms, 0);
  }

  /** @returns {News | null} */
  get news() {
    return this.trail.at(-1) ?? null;
  }

  /** @returns {Command | null} */
  get pending() {
    return this.#queue[0] ?? null;
  }

  /** The moves that have been made here, and are not in the view yet. */
  get ahead() {
    const commands = this.warning ? [this.warning] : this.#queue;
    return commands.filter(({ seq }) => seq >= this.view.seq).map(({ move }) => move);
  }

  /**
   * @param {string} move
   */
  play(move, careful = true) {
    if (this.view.over) return false;
    const seq = Math.max(this.view.seq, (this.#queue.at(-1)?.seq ?? -1) + 1);
    this.warning = null;
    if (this.#queue.push({ seq, move, careful }) === 1) this.#sendPending();
    this.#listener.changed();
    return true;
  }

  /** @param {boolean} anyway */
  answerWarning(anyway) {
    if (anyway && this.warning) this.play(this.warning.move, false);
    this.warning = null;
    this.#listener.changed();
  }

  /** @param {any} message */
  #hear(message) {
    switch (message.type) {
      case undefined:
        this.#hearEvent(message);
        break;
      case "view":
        this.#hearView(message);
        break;
      case "beat":
        this.#hearBeat(message);
        break;
      case "ok":
        this.#acknowledge(message.seq);
        if (message.seq > this.view.seq) this.#sync();
        break;
      case "error":
        this.#hearError(message);
        break;
      default:
        this.#listener.answered(message);
    }
    this.#listener.changed();
  }

  /** @param {any} event */
  #hearEvent(event) {
    if (event.ok) this.#acknowledge(event.seq);
    if (event.seq > this.view.seq + 1) this.#sync();
    if (event.seq !== this.view.seq + 1) return;
    if ("ms" in event) this.countdown.set(event.ms, now() - this.#lag);
    this.trail = [...this.trail.filter(({ by }) => by === event.by), event];
    this.#show(applyEvent(this.view, event));
  }

  /** @param {View} view */
  #hearView(view) {
    // It was made after whichever of these asked for it.
    const askedAt = Math.max(this.link.dialledAt, this.#syncedAt);
    this.#syncing = false;
    this.#lag = now() - askedAt;
    this.countdown.set(view.ms, askedAt);
    // A slow handshake says little about the line, and would shorten every clock.
    if (askedAt === this.link.dialledAt && this.#lag > SLOW_HANDSHAKE_MS) this.#sync();
    if (view.seq !== this.view.seq) this.trail = [];
    this.#listener.unanswered(this.link.dialledAt);
    if (this.#sentAt <= this.link.dialledAt) this.#sendPending();
    this.#show(view);
  }

  /** @param {Pick<View, "seq" | "ms" | "status" | "paused"> & {online: boolean[]}} beat */
  #hearBeat({ seq, ms, status, online, paused = false }) {
    const overdue = now() - RESEND_AFTER_MS;
    this.view = { ...this.view, status, paused };
    this.online = online;
    if (seq !== this.view.seq || this.countdown.check(ms, now() - this.#lag) > CLOCK_DOUBT_MS) {
      this.#sync();
    }
    if (this.#sentAt < overdue) this.#sendPending();
    this.#listener.unanswered(overdue);
  }

  /** @param {Refusal} refusal */
  #hearError(refusal) {
    const { code, message, seq, move } = refusal;
    const pending = this.pending;
    const isWarning = code.startsWith("would_");
    if (move === undefined) return this.#listener.refused(refusal);
    if (code === "stale") this.#syncedAt = this.#sentAt;
    // A resent move may be answered twice.
    if (!pending || pending.seq !== seq || pending.move !== move) return;
    if (isWarning && !pending.careful) return;
    this.#queue = [];
    if (isWarning) this.warning = { ...pending, code, message };
    else this.#listener.refused(refusal);
  }

  /** @param {View} view */
  #show(view) {
    const before = this.view;
    this.view = view;
    if (this.warning?.seq !== view.seq) this.warning = null;
    if (view.over) {
      this.#queue = [];
      this.link.close();
    }
    this.#listener.moved(before);
  }

  /** @param {number} seq of the event that a move made */
  #acknowledge(seq) {
    if (this.pending?.seq !== seq - 1) return;
    this.#queue.shift();
    this.#lag = now() - this.#sentAt;
    this.#sendPending();
  }

  #sendPending() {
    if (this.pending && this.link.send(this.pending)) this.#sentAt = now();
  }

  #sync() {
    if (this.#syncing && now() - this.#syncedAt < RESEND_AFTER_MS) return;
    this.#syncing = this.link.send({ type: "sync" });
    this.#syncedAt = now();
  }
}

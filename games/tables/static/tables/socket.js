/** A table's socket, which reopens itself. It queues nothing: the session knows what to resend. */

import { now } from "./clock.js";

const SILENCE_MS = 8000;
/** To dial again would only lose one's turn among all who return after a restart. */
const QUEUING_MS = 25_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const KNOCK_MS = 700;
const KNOCK_PATIENCE_MS = 4000;
/** The code of a socket that ended with no word from the server. */
const BROKEN = 1006;

/** @typedef {"connecting" | "live" | "lost" | "signedOut" | "barred" | "gone" | "closed"} LinkState */

/** @typedef {{socket: WebSocket, at: number, heard: MessageEvent[]}} Call */

/** @type {Record<number, LinkState>} */
const FINAL_CLOSES = { 4401: "signedOut", 4403: "barred", 4404: "gone" };

export class Link {
  /** @type {LinkState} */
  state = "connecting";
  /** When the current socket was asked for. */
  dialledAt = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {MessageEvent[]} read in a task of its own, so that a backlog is drawn only once */
  #inbox = [];
  /** Not a timer, which a hidden page would hold back. */
  #bell = new MessageChannel();
  #timer = 0;
  #failures = 0;
  /** The server closed the last live socket, so it may have a crowd to let back in. */
  #wasSentAway = false;
  #url;
  #listener;

  /**
   * @param {string} path under `/ws/`
   * @param {{hear(message: any): void, changed(): void}} listener
   */
  constructor(path, listener) {
    this.#url = `${location.origin.replace(/^http/, "ws")}/ws/${path}`;
    this.#listener = listener;
    this.#bell.port1.onmessage = () => this.#read();
  }

  open() {
    // After a sleep or a change of network, a socket may look open and be dead.
    const redial = () => this.state !== "closed" && !document.hidden && this.#dial();
    addEventListener("online", redial);
    addEventListener("offline", () => this.state === "live" && this.#retry());
    document.addEventListener("visibilitychange", redial);
    /** @type {{earlyCall?: Call}} */
    const { earlyCall } = /** @type {any} */ (globalThis);
    const isUp =
      earlyCall?.socket.url === this.#url && earlyCall.socket.readyState <= WebSocket.OPEN;
    if (isUp) this.#attend(earlyCall);
    else this.#dial();
  }

  /** @param {LinkState} state */
  close(state = "closed") {
    this.#hangUp();
    this.#become(state);
  }

  /**
   * @param {object} message
   * @returns {boolean} whether it left
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #dial() {
    this.#hangUp();
    if (this.state === "live") this.#become("connecting");
    this.#attend({ at: now(), socket: new WebSocket(this.#url), heard: [] });
  }

  /** @param {Call} call */
  #attend({ at, socket, heard }) {
    this.dialledAt = at;
    this.#socket = socket;
    this.#inbox = heard;
    socket.onmessage = (message) => {
      this.#inbox.push(message);
      this.#bell.port2.postMessage(null);
    };
    socket.onclose = ({ code }) => {
      this.#read();
      if (this.#socket !== socket) return;
      this.#wasSentAway ||= code !== BROKEN;
      if (code in FINAL_CLOSES) this.close(FINAL_CLOSES[code]);
      else this.#retry(code !== BROKEN);
    };
    this.#awaitSound();
    this.#read();
  }

  #read() {
    for (let message = this.#inbox.shift(); message; message = this.#inbox.shift()) {
      this.#failures = 0;
      this.#wasSentAway = false;
      this.#awaitSound();
      this.#become("live");
      this.#listener.hear(JSON.parse(message.data));
    }
  }

  #awaitSound() {
    clearTimeout(this.#timer);
    const giveUp = () => {
      this.#wasSentAway = false;
      this.#retry();
    };
    this.#timer = setTimeout(giveUp, this.#wasSentAway ? QUEUING_MS : SILENCE_MS);
  }

  #retry(isReachable = false) {
    this.#hangUp();
    this.#become("lost");
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Jitter keeps a restarted server from meeting every table at once.
    const again = () => (isReachable ? this.#dial() : this.#knock());
    this.#timer = setTimeout(again, (wait * (1 + Math.random())) / 2);
  }

  /**
   * Dials once anything answers. While nothing does there is no server to spare, so it asks often;
   * and not by socket, since a browser delays those by seconds after many have failed.
   */
  #knock(failures = this.#failures) {
    this.#timer = setTimeout(() => this.#knock(failures), KNOCK_MS);
    const isAwaited = () => this.state === "lost" && !this.#socket && this.#failures === failures;
    fetch("/livez", { signal: AbortSignal.timeout(KNOCK_PATIENCE_MS) }).then(
      () => isAwaited() && this.#dial(),
      () => {},
    );
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#inbox = [];
  }

  /** @param {LinkState} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#listener.changed();
  }
}

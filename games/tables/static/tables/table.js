/** All that the page knows and can do at a table, whatever the game. */

import { call } from "chaikhana/http.js";
import { contribute, witness } from "./entropy.js";
import { foresee } from "./foresight.js";
import { Rack } from "./rack.js";
import { Scales } from "./scales.js";
import { Session } from "./session.js";
import { spell } from "./slots.js";
import { text } from "./strings.js";
import { advice } from "./telling.js";
import { dealNumber, isMyTurn, UNSEEN, words } from "./view.js";

/** @import { ComponentType } from "preact" */
/** @import { Spot } from "./gestures.js" */
/** @import { Refusal } from "./session.js" */
/** @import { Held } from "./slots.js" */
/** @import { Words } from "./strings.js" */
/** @import { View } from "./view.js" */

/**
 * What one family of games adds to the common table.
 * @typedef {object} Layout
 * @property {ComponentType<{table: Table}>} Board the piles and the melds
 * @property {ComponentType<{table: Table}>} Controls what stands beside the rack
 * @property {ComponentType<{piece: string | null, view: View}>} Piece null is its back
 * @property {(piece: string, view: View) => string} name of a piece, in words
 * @property {RegExp} notation matches a piece in a sentence, and captures nothing
 * @property {Words} words
 * @property {(view: View, seat: number) => {kind: string, label: string}[]} badges
 * @property {(view: View) => string} prompt what to do on your turn
 * @property {(view: View) => string} terms changes whenever a group's worth may have
 * @property {(view: View, spot: Spot) => {move: string, piece: string | null} | null} source
 * @property {(table: Table, pieces: Held[], spot: Spot) => void} drop pieces off the rack
 * @property {(table: Table, hint: Hint) => void} [suggest] shows more than its last piece
 * @property {string} [meldMark] under a valid group, where its value means nothing
 * @property {number} [rows] of the rack, if not two
 * @property {(view: View) => string} [clock] which one runs, if not `draw` and then `throw`
 * @property {(view: View, seat: number) => string[]} [revealed] melds for the score sheet
 * @property {(view: View) => string[]} [dead] the discards to list, if not all
 * @property {ComponentType<{table: Table}>} [Settings] in the menu
 * @property {(sentence: string) => string} [reword] one of the server's
 * @property {(view: View, move: string) => View} [foresee] in place of the common one
 * @property {(view: View) => string} [aside] what else lies on the table, in words
 * @property {Workbench} [workbench]
 */

/**
 * For a game in which a move is built on the table before it is sent.
 * @typedef {object} Workbench
 * @property {(table: Table, spot: Spot) => string | null} grab the piece to drag from there
 * @property {(table: Table, piece: string, spot: Spot) => void} put where that drag ended
 * @property {(table: Table) => string[]} groups to ask the server about
 * @property {(table: Table, piece: string) => Record<string, unknown>} marks a rack piece's classes
 */

/**
 * Follows a table without being part of it.
 * @typedef {object} Watcher
 * @property {(before: View | null) => void} [moved] the server's view has been replaced
 * @property {(refusal: Refusal) => void} [refused]
 * @property {(move: string) => boolean} [allows] false keeps a move from being sent
 * @property {() => void} [painting] the page is about to change
 * @property {() => void} [painted]
 */

/** @typedef {{move: string, why: string, partners: string}} Hint */
/** @typedef {{label: string, move: string, meld?: string}} Option */
/** @typedef {{title: string, options: Option[], pieces: Held[]}} Choice */

const RETRY_MS = 1500;
const NOTICE_MS = 5000;
const READING_MS_A_LETTER = 70;

/**
 * Each game's part of the table is a folder named as its `layout`, fetched only when it is needed.
 * @param {string} name
 * @returns {Promise<Layout>}
 */
export const loadLayout = async (name) => (await import(`./${name}/layout.js`)).layout;

export class Table {
  /** @type {"menu" | "sheet" | "round" | "result" | "quit" | "discards" | "Player" | "Chat" | null} */
  panel = null;
  /** @type {Choice | null} */
  choice = null;
  /** @type {{sentence: string, kind: "refusal" | "tip"} | null} */
  notice = null;
  /** @type {{move: string | null, piece: string | null} | null} dragged, but not from the rack */
  drawing = null;
  /** Which of the carried pieces the finger is on. */
  grip = 0;
  /** @type {Watcher[]} */
  watchers = [];
  /** @type {ComponentType<{table: Table}> | null} a coach's, beside the play */
  Panel = null;
  /** @type {Record<string, ComponentType<any>>} parts that come once play can begin */
  extras = {};
  #foreseen = { from: {}, moves: "", view: /** @type {View | null} */ (null) };
  #noticeTimer = 0;
  #paintQueued = false;
  #paint;

  /**
   * @param {View} view
   * @param {Layout} layout
   * @param {() => void} paint
   */
  constructor(view, layout, paint) {
    this.layout = layout;
    this.#paint = paint;
    this.rack = new Rack(view.table, layout.rows);
    this.scales = new Scales((message) => this.session.link.send(message));
    /** @type {Session} */
    this.session = new Session(view, {
      changed: () => this.changed(),
      moved: (before) => this.#follow(before),
      unanswered: (since) => this.scales.giveUp(since),
      refused: (refusal) => {
        this.rack.landing = null;
        this.say(refusal.message, "refusal");
        for (const each of this.watchers) each.refused?.(refusal);
      },
      answered: (answer) => {
        if (answer.type === "rack") this.scales.hear(answer.groups);
        if (answer.type === "arrangement") this.rack.arrange(answer.melds, answer.rest);
      },
    });
  }

  /** The server's view, with this player's unanswered moves already made. */
  get view() {
    const { view: from, ahead } = this.session;
    const moves = ahead.join();
    if (this.#foreseen.from !== from || this.#foreseen.moves !== moves) {
      const next = this.layout.foresee ?? foresee;
      this.#foreseen = { from, moves, view: ahead.reduce((view, move) => next(view, move), from) };
    }
    return this.#foreseen.view ?? from;
  }

  /** The pieces that a drop or a tap would play. */
  get inHand() {
    return this.rack.carried.length ? this.rack.carried : this.rack.selected;
  }

  start() {
    const { table, commitment, phase, seat, status, over } = this.view;
    this.#follow(null);
    this.changed();
    if (over) return this.session.link.close();
    this.session.link.open();
    if (seat === null) return;
    if (phase === "dealing" && status[seat] !== "left") this.#sitDown();
    else witness(table, commitment);
    if (status[seat] === "away") this.request("POST", "back");
  }

  changed() {
    if (this.#paintQueued) return;
    this.#paintQueued = true;
    queueMicrotask(() => {
      this.#paintQueued = false;
      this.#fillRack();
      const drafted = this.layout.workbench?.groups(this) ?? [];
      this.scales.ask([...drafted, ...[...this.rack.groups, this.inHand].map(spell)]);
      for (const each of this.watchers) each.painting?.();
      this.#paint();
      for (const each of this.watchers) each.painted?.();
    });
  }

  /**
   * @param {string} move
   * @param {Held[]} [pieces] those of the rack that it gives up
   */
  play(move, pieces = []) {
    if (this.watchers.some((each) => each.allows?.(move) === false)) return false;
    // Only a move that takes pieces off the rack may wait its turn: a second tap cannot repeat it.
    if (this.session.pending && (!pieces.length || words(move).includes(UNSEEN))) {
      if (move !== this.session.pending.move) this.say(text.onItsWay, "tip");
      return false;
    }
    if (!this.session.play(move)) return false;
    this.rack.offered = pieces;
    this.rack.selected = [];
    this.rack.landing = this.choice = this.notice = null;
    return true;
  }

  /** Show the bot's move and its reason. */
  async hint() {
    const { seq } = this.view;
    const { ok, body } = await this.request("GET", "hint");
    if (!ok || this.view.seq !== seq) return;
    const { layout, view } = this;
    this.rack.select(words(body.move).at(-1) ?? "");
    layout.suggest?.(this, body);
    this.say(`${advice(view, layout, body.move)}\n${body.why}`, "tip");
  }

  arrange() {
    if (!this.session.link.send({ type: "arrange" })) this.say(text.unreachable, "refusal");
  }

  /** @param {Table["panel"]} panel */
  open(panel) {
    this.panel = panel;
    this.changed();
  }

  /** @param {Choice | null} choice */
  offer(choice) {
    this.choice = choice;
    this.changed();
  }

  /**
   * @param {string} sentence
   * @param {"refusal" | "tip"} kind
   */
  say(sentence, kind) {
    this.notice = { sentence, kind };
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(
      () => {
        this.notice = null;
        this.changed();
      },
      Math.max(NOTICE_MS, sentence.length * READING_MS_A_LETTER),
    );
    this.changed();
  }

  /**
   * @param {"GET" | "POST"} method
   * @param {string} action
   */
  async request(method, action) {
    const answer = await call(method, `tables/${this.view.table}/${action}`);
    if (!answer.ok) this.say(answer.body?.message ?? text.unreachable, "refusal");
    return answer;
  }

  /** @param {View | null} before */
  #follow(before) {
    const view = this.view;
    this.#fillRack();
    this.scales.useTerms(this.layout.terms(view));
    if (view.seq !== before?.seq) this.#turnPage();
    for (const each of this.watchers) each.moved?.(before);
  }

  /** A tournament counts a player as present by their random bytes, so they must get through. */
  async #sitDown() {
    const { table, commitment, phase } = this.view;
    if (phase !== "dealing" || (await contribute(table, commitment))) return;
    setTimeout(() => this.#sitDown(), RETRY_MS);
  }

  #fillRack() {
    const { view, rack, session } = this;
    if (view.seat === null) return;
    rack.follow(view.hand, dealNumber(view));
    const isMidTurn = session.ahead.length || (isMyTurn(view) && view.phase !== "draw");
    if (!isMidTurn) rack.forgetPlaces();
  }

  #turnPage() {
    const { view } = this;
    this.choice = null;
    if (view.over) this.panel = "result";
    else if (view.phase === "scored") this.panel = "round";
    else if (this.panel === "round") this.panel = null;
  }
}

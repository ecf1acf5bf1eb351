/** All that the page knows and can do at a table, whatever the game. */

import { contribute, witness } from "./entropy.js";
import { call } from "./http.js";
import { Rack } from "./rack.js";
import { Scales } from "./scales.js";
import { Session } from "./session.js";
import { spell } from "./slots.js";
import { text } from "./strings.js";
import { dealNumber } from "./view.js";

/** @import { ComponentType } from "preact" */
/** @import { Spot } from "./gestures.js" */
/** @import { Held } from "./slots.js" */
/** @import { View } from "./view.js" */

/**
 * What one family of games adds to the common table.
 * @typedef {object} Layout
 * @property {string[]} styles the addresses of its style sheets
 * @property {ComponentType<{table: Table}>} Board the piles and the melds
 * @property {ComponentType<{table: Table}>} Controls what stands beside the rack
 * @property {ComponentType<{piece: string | null, view: View}>} Piece null is its back
 * @property {(piece: string, view: View) => string} name of a piece, in words
 * @property {(view: View, seat: number) => {kind: string, label: string}[]} badges
 * @property {(view: View) => string} prompt what to do on your turn
 * @property {(view: View) => string} terms changes whenever a group's worth may have
 * @property {(view: View, spot: Spot) => {move: string, piece: string | null} | null} source
 * @property {(table: Table, pieces: Held[], spot: Spot) => void} drop pieces off the rack
 */

/** @typedef {{title: string, options: {label: string, move: string}[], pieces: Held[]}} Choice */

const NOTICE_MS = 5000;

export class Table {
  /** @type {"menu" | "sheet" | "round" | "result" | "quit" | "discards" | null} */
  panel = null;
  /** @type {Choice | null} */
  choice = null;
  /** @type {{sentence: string, kind: "refusal" | "tip"} | null} */
  notice = null;
  /** @type {{move: string, piece: string | null} | null} a piece being dragged off a pile */
  drawing = null;
  /** Which of the carried pieces the finger is on. */
  grip = 0;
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
    this.rack = new Rack(view.table);
    this.scales = new Scales((message) => this.session.link.send(message));
    /** @type {Session} */
    this.session = new Session(view, {
      changed: () => this.changed(),
      moved: (before) => this.#follow(before),
      unanswered: (since) => this.scales.giveUp(since),
      refused: (sentence) => this.say(sentence, "refusal"),
      answered: (answer) => {
        if (answer.type === "rack") this.scales.hear(answer.groups);
        if (answer.type === "arrangement") this.rack.arrange(answer.melds, answer.rest);
      },
    });
  }

  get view() {
    return this.session.view;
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
    if (phase === "dealing") contribute(table, commitment);
    else witness(table, commitment);
    if (status[seat] === "away") this.request("POST", "back");
  }

  changed() {
    if (this.#paintQueued) return;
    this.#paintQueued = true;
    queueMicrotask(() => {
      this.#paintQueued = false;
      this.scales.ask(this.rack.groups.map(spell));
      this.#paint();
    });
  }

  /**
   * @param {string} move
   * @param {Held[]} [pieces] those of the rack that it gives up
   */
  play(move, pieces = []) {
    if (!this.session.play(move)) return false;
    this.rack.offered = pieces;
    this.rack.selected = [];
    this.rack.landing = this.choice = this.notice = null;
    return true;
  }

  /**
   * Play a move made of groups, once the server has said which of them are melds.
   * @param {Held[][]} groups
   * @param {Held[]} pieces
   * @param {() => string} compose
   */
  async playWeighed(groups, pieces, compose) {
    const { seq } = this.view;
    await this.scales.weigh(groups.map(spell));
    if (this.view.seq === seq) this.play(compose(), pieces);
  }

  /**
   * Groups as a move names them: a long run in the parts that the server cuts it into.
   * @param {Held[][]} groups
   */
  asLaid(groups) {
    return groups.map((group) => this.scales.of(spell(group))?.lay ?? spell(group)).join(" / ");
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
    this.#noticeTimer = setTimeout(() => {
      this.notice = null;
      this.changed();
    }, NOTICE_MS);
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
    if (view.seat !== null) this.rack.follow(view.hand, dealNumber(view));
    this.scales.useTerms(this.layout.terms(view));
    if (view.seq === before?.seq) return;
    this.choice = null;
    if (view.over) this.panel = "result";
    else if (view.phase === "scored") this.panel = "round";
    else if (this.panel === "round") this.panel = null;
  }
}

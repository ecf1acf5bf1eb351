/** A chapter as it is followed. The table's `seq` says which step it is at. */

import { call } from "chaikhana/http.js";
import { gettext } from "chaikhana/words.js";
import { spell } from "tables/slots.js";
import { recall, remember } from "tables/storage.js";
import { isSameMove } from "./moves.js";

/** @import { Table } from "tables/table.js" */

/**
 * @typedef {object} Step as docs/lessons.md describes it
 * @property {number} seq
 * @property {number} until
 * @property {"read" | "play" | "try" | "watch"} kind
 * @property {string} text
 * @property {string} how
 * @property {string} move
 * @property {string[]} groups
 * @property {string} pieces
 * @property {string} places
 */

/**
 * @typedef {object} Chapter
 * @property {string} lesson
 * @property {string} chapter
 * @property {string} title
 * @property {string | null} next
 * @property {string} table
 * @property {boolean} strayed
 * @property {string[]} rack
 * @property {Step[]} steps
 * @property {string} token
 * @property {string} start where a form starts a chapter
 * @property {string} play where a form starts a game against bots
 * @property {string} level of those bots
 */

/** Between two bots' turns, and before asking again on a poor line. */
const PACE_MS = 900;

export class Course {
  at = -1;
  #isLeading = false;
  #isPassed = false;

  /** @param {Chapter} chapter */
  constructor(chapter) {
    this.chapter = chapter;
    this.strayed = chapter.strayed;
  }

  get step() {
    return this.chapter.steps[this.at] ?? this.chapter.steps[0];
  }

  get isAtEnd() {
    return this.at === this.chapter.steps.length - 1;
  }

  /** @param {Table} table */
  follow(table) {
    const { seq, over } = table.session.view;
    const { steps, rack } = this.chapter;
    if (table.panel === "round" || table.panel === "result") table.open(null);
    const isDue = (/** @type {Step | undefined} */ step) =>
      step !== undefined && step.seq <= seq && seq <= step.until;
    this.strayed ||= over || !steps.some(isDue);
    if (this.strayed || isDue(steps[this.at])) return;
    // Several steps may share a `seq`, and only this browser knows which of them have been read.
    const kept = recall("lesson", this.chapter.table);
    if (kept === undefined && isDue(steps[0])) table.rack.arrange(rack, "");
    this.#turnTo(table, isDue(steps[kept]) ? kept : steps.findIndex(isDue));
  }

  /** @param {Table} table */
  next(table) {
    if (this.step.kind === "read") this.#turnTo(table, this.at + 1);
    else this.help(table);
  }

  /**
   * @param {Table} table
   * @param {string} move
   */
  allows(table, move) {
    const { step } = this;
    if (this.strayed) return true;
    // The next step is not known until the last move is answered.
    if (table.session.pending) return false;
    if (step.move && isSameMove(step.move, move)) return true;
    table.rack.selected = [];
    this.#group(table);
    const how = this.#instruction();
    table.say(step.move ? gettext("Not that move. {how}", { how }) : how, "tip");
    return false;
  }

  /**
   * @param {Table} table
   * @param {string} [move]
   */
  refused(table, move = "") {
    const { kind, move: tried } = this.step;
    if (kind === "try" && isSameMove(tried, move)) this.#turnTo(table, this.at + 1);
  }

  /**
   * Raise the pieces that the step is about, and say again what to do.
   * @param {Table} table
   */
  help(table) {
    this.#group(table);
    const { move, pieces } = this.step;
    if (move) table.rack.select(pieces);
    table.say(move && pieces ? gettext("Now tap the marked place.") : this.#instruction(), "tip");
  }

  /**
   * Have the server note that the chapter is passed, if it has not yet.
   * @param {Table} table
   */
  async finish(table) {
    this.#isPassed ||= await this.#advance(table);
  }

  #instruction() {
    if (this.step.kind === "watch") return this.step.text;
    return this.step.how || gettext("Read the lesson, then tap its button to go on.");
  }

  /**
   * @param {Table} table
   * @param {number} at
   */
  #turnTo(table, at) {
    this.at = at;
    remember("lesson", this.chapter.table, at);
    this.#group(table);
    table.changed();
    if (this.isAtEnd) this.finish(table);
    else this.#lead(table);
  }

  /** @param {Table} table */
  #group({ rack }) {
    const { groups } = this.step;
    const standing = rack.groups.map(spell);
    if (!groups.every((group) => standing.includes(group))) rack.arrange(groups, "");
  }

  /** @param {Table} table */
  async #lead(table) {
    if (this.#isLeading) return;
    this.#isLeading = true;
    while (this.step.kind === "watch" && !this.strayed) {
      await new Promise((resolve) => setTimeout(resolve, PACE_MS));
      if (this.step.kind === "watch") await this.#advance(table);
    }
    this.#isLeading = false;
  }

  /** @param {Table} table */
  async #advance(table) {
    const { ok, status, body } = await call("POST", `lessons/${this.chapter.lesson}/advance`);
    const isGone = [401, 403, 404].includes(status);
    this.strayed ||= isGone || (ok && (body.strayed || body.table !== this.chapter.table));
    table.changed();
    return ok;
  }
}

/** The coach's words, and the one button that leads on. It is never replaced, so it keeps focus. */

import { gettext } from "chaikhana/words.js";
import { classes, html } from "tables/ui/html.js";
import { Sentence } from "tables/ui/sentence.js";

/** @import { Table } from "tables/table.js" */
/** @import { Course } from "./course.js" */

/**
 * @param {Course} course
 * @returns {{label: string, action?: string, fields?: Record<string, string>}}
 */
function onward({ chapter, strayed, isAtEnd }) {
  const { start, play, next, level } = chapter;
  if (strayed) {
    return { label: gettext("Start again"), action: start, fields: { chapter: chapter.chapter } };
  }
  if (!isAtEnd) return { label: gettext("Next") };
  if (next) return { label: gettext("Next chapter"), action: start, fields: { chapter: next } };
  return { label: gettext("Play bots"), action: play, fields: { bots: "true", level } };
}

/** @param {{table: Table, course: Course}} props */
export function Panel({ table, course }) {
  const { view, layout } = table;
  const { chapter, step, strayed, at } = course;
  const { label, action, fields } = onward(course);
  const isOpen = Boolean(action) || step.kind === "read";
  const sent = Object.entries({ csrfmiddlewaretoken: chapter.token, ...fields });
  /** @param {string} sentence */
  const said = (sentence) =>
    html`<${Sentence} view=${view} layout=${layout} sentence=${sentence} />`;

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function submit(event) {
    const form = event.currentTarget;
    event.preventDefault();
    if (!action) return course.next(table);
    if (!strayed) await course.finish(table);
    form.submit();
  }

  const words = html`
    ${said(step.text)} <span class="how">${said(step.how)}</span>
    ${
      step.move &&
      html`<span class="visually-hidden">${" "}${gettext("Or type: {move}", { move: step.move })}</span>`
    }`;
  return html`
    <p class="lesson-words" aria-live="polite" aria-atomic="true" data-step=${at}>
      ${strayed ? gettext("This table has left the lesson.") : words}
    </p>
    <form class="lesson-foot" method="post" action=${action} onSubmit=${submit}>
      <a href=${chapter.start}>
        <span>${chapter.title}</span>
        <progress max=${chapter.steps.length} value=${at + 1} aria-hidden="true" />
      </a>
      <button class=${classes("action", { main: isOpen })} aria-disabled=${!isOpen && !step.move}>
        ${isOpen || !step.move ? label : gettext("Show me")}
      </button>
      ${sent.map(([name, value]) => html`<input type="hidden" name=${name} value=${value} />`)}
    </form>`;
}

/** "Check this deal": the verdict, each step that led to it, and what it does not prove. */

import { call } from "chaikhana/http.js";
import { useEffect, useRef, useState } from "preact/hooks";
import { html } from "../../ui/html.js";
import { Download, Glyph, Trouble, Waiting } from "../parts.js";
import { replayText } from "../strings.js";
import { audit } from "./audit.js";
import { loadHashes } from "./chance.js";
import { asRecord, Flaw, readRecord } from "./record.js";
import { checkText } from "./strings.js";

/** @import { Match } from "../match.js" */
/** @import { Audit, Step } from "./audit.js" */

/** @typedef {{audit?: Audit, refusal?: string, unreachable?: boolean}} Outcome */

const MARKS = /** @type {const} */ ({
  proved: "tick",
  consistent: "tick",
  passed: "tick",
  failed: "cross",
  doubt: "alert",
  unknown: "dash",
  skipped: "dash",
});

/**
 * @param {Match} match
 * @param {File | null} file null for the server's own record
 * @returns {Promise<Outcome>}
 */
async function run(match, file) {
  const { table, commitment } = match.view;
  try {
    const answer = file ? null : await call("GET", `tables/${table}/record`);
    if (answer && !answer.ok) return { unreachable: true };
    const record = file ? await readRecord(file) : asRecord(answer?.body);
    const hashes = await loadHashes().catch(() => null);
    if (!hashes) return { unreachable: true };
    const reshuffles = match.open.deals.map((deal) => deal.reshuffles);
    return { audit: audit(record, hashes, { table, commitment, reshuffles }) };
  } catch (error) {
    if (error instanceof Flaw) return { refusal: error.message };
    throw error;
  }
}

/** @param {{match: Match}} props */
export function Check({ match }) {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [outcome, setOutcome] = useState(/** @type {Outcome | null} */ (null));
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    let wanted = true;
    run(match, file).then((found) => wanted && setOutcome(found));
    return () => {
      wanted = false;
    };
  }, [match, file]);

  /** @param {File | null} next */
  function choose(next) {
    setOutcome(null);
    setFile(next);
    top.current?.parentElement?.scrollTo(0, 0);
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function pick({ currentTarget: input }) {
    if (input.files?.length) choose(input.files[0]);
    // Or picking the same file again, after an edit, would be no change.
    input.value = "";
  }

  return html`
    <div class="leaves check" ref=${top}>
      <div class="column">
        <section class="leaf" role="status">
          <p class="eyebrow"><bdi>${file ? file.name : checkText.title}</bdi></p>
          <${Verdict} outcome=${outcome} />
          ${file && html`<button class="action" onClick=${() => choose(null)}>${checkText.own}</button>`}
        </section>
        ${
          outcome?.audit &&
          html`<ol class="leaf steps">${outcome.audit.steps.map((step) => html`<${Line} step=${step} />`)}</ol>`
        }
      </div>
      <div class="column">
        <section class="leaf">
          <h2>${checkText.limitsTitle}</h2>
          <ul class="tips">${checkText.limits.map((limit) => html`<li>${limit}</li>`)}</ul>
          <pre><code>chaikhana verify ${match.fileName}</code></pre>
        </section>
        <section class="leaf">
          <h2>${checkText.recordTitle}</h2>
          <p>${checkText.aboutRecord}</p>
          <div class="answers">
            <${Download} match=${match} kind="action main">${replayText.download}<//>
            <label class="action picker">
              <${Glyph} name="file" />${checkText.pick}
              <input class="visually-hidden" type="file" onChange=${pick} />
            </label>
          </div>
        </section>
      </div>
    </div>`;
}

/** @param {{outcome: Outcome | null}} props */
function Verdict({ outcome }) {
  if (!outcome) return html`<${Waiting}>${checkText.running}<//>`;
  if (outcome.unreachable) return html`<${Trouble} />`;
  const { verdict, steps, elsewhere } = outcome.audit ?? { verdict: "doubt", steps: [] };
  const [title, meaning] = outcome.audit ? checkText.verdicts[verdict] : [checkText.refused];
  const wrong = outcome.refusal ?? steps.find((step) => step.state === "failed")?.sentence;
  return html`
    <h2 class="verdict" data-verdict=${outcome.audit ? verdict : "refused"}>
      <span class="mark is-${verdict}"><${Glyph} name=${MARKS[verdict]} /></span>${title}
    </h2>
    ${wrong && html`<p class="wrong">${wrong}</p>`}
    ${meaning && html`<p>${meaning}</p>`}
    ${elsewhere && html`<p class="elsewhere">${checkText.elsewhere}</p>`}`;
}

/** @param {{step: Step}} props */
function Line({ step: { name, state, sentence, workings } }) {
  const [open, setOpen] = useState(false);
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const toggled = (event) => setOpen(event.currentTarget.open);
  return html`
    <li class="step" data-step=${name} data-state=${state}>
      <span class="mark is-${state}" role="img" aria-label=${checkText.states[state]}>
        <${Glyph} name=${MARKS[state]} />
      </span>
      <h3>${checkText.steps[name]}</h3>
      <p>${sentence}</p>
      ${
        workings &&
        html`
          <details onToggle=${toggled}>
            <summary>${checkText.workings}</summary>
            <dl>
              ${open && workings.map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`)}
            </dl>
          </details>`
      }
    </li>`;
}

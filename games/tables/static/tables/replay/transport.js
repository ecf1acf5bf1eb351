/** The replay's controls: buttons, the scrubber, the keys, and the link to the moment. */

import { copy } from "chaikhana/clipboard.js";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { text } from "../strings.js";
import { html } from "../ui/html.js";
import { narrate } from "./narration.js";
import { Download, dealName, Glyph } from "./parts.js";
import { replayText } from "./strings.js";

/** @import { Shown } from "./player.js" */

const MOVE_MS = 900;
const ROUND_END_MS = 3000;
const CONFIRMATION_MS = 2500;

/** @param {Shown} props */
export function Transport({ match, place, film, index }) {
  const [playing, setPlaying] = useState(false);
  const { frames, deals } = film;
  const { deal, view } = frames[index];
  const last = frames.length - 1;
  const targets = {
    previousRound: deals[index > deals[deal].start ? deal : Math.max(0, deal - 1)].start,
    previous: Math.max(0, index - 1),
    next: Math.min(last, index + 1),
    nextRound: deals[deal + 1]?.start ?? last,
  };

  /** @param {number} target */
  function seek(target, hurried = false) {
    setPlaying(false);
    place.go({ at: frames[target].entry }, hurried ? "hurried" : "replace");
  }

  function toggle() {
    if (!playing && index === last) place.go({ at: frames[0].entry });
    setPlaying(!playing);
  }

  useEffect(() => {
    if (!playing) return;
    if (index === last) return setPlaying(false);
    const pause = view.turn === null ? ROUND_END_MS : MOVE_MS;
    const timer = setTimeout(() => place.go({ at: frames[index + 1].entry }), pause);
    return () => clearTimeout(timer);
  }, [playing, index, frames]);

  useLayoutEffect(() => {
    /** @type {Record<string, number>} */
    const keys = {
      ArrowLeft: targets.previous,
      ArrowRight: targets.next,
      PageUp: targets.previousRound,
      PageDown: targets.nextRound,
      Home: 0,
      End: last,
    };
    /** @param {KeyboardEvent} event */
    function press(event) {
      const on = /** @type {Element} */ (event.target);
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      // A list keeps its own keys, but for left and right, which up and down make spare.
      if (on.matches("select") && !/Left|Right/.test(event.key)) return;
      if (event.key in keys) seek(keys[event.key], event.repeat);
      else if (event.key === " " && !on.matches("button")) toggle();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  /** @param {keyof typeof targets} name */
  const step = (name) => html`
    <button class="key is-${name}" aria-label=${replayText[name]} title=${replayText[name]}
      aria-disabled=${targets[name] === index} onClick=${() => seek(targets[name])}>
      <${Glyph} name=${name} />
    </button>`;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const scrub = (event) => seek(event.currentTarget.valueAsNumber, true);
  const action = playing ? "pause" : "play";
  return html`
    <div class="transport">
      <div class="scrubber" style=${{ "--done": index / (last || 1) }}>
        <span class="track">
          ${deals.slice(1).map(({ start }) => html`<i style=${{ "--at": start / last }} />`)}
        </span>
        <input type="range" min="0" max=${last} value=${index} onInput=${scrub}
          aria-label=${replayText.scrubber}
          aria-valuetext=${text.labelled(dealName(film, deal), narrate(match, film, index))} />
      </div>
      <div class="keys">
        ${step("previousRound")}${step("previous")}
        <button class="key is-play" aria-label=${replayText[action]} title=${replayText[action]}
          onClick=${toggle}>
          <${Glyph} name=${action} />
        </button>
        ${step("next")}${step("nextRound")}
      </div>
      <${Copy} link=${place.link({ at: frames[index].entry })} />
      <${Download} match=${match} kind="key is-download" />
    </div>`;
}

/** @param {{link: string}} props */
function Copy({ link }) {
  const [said, say] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => say(""), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [said]);
  /** @param {{currentTarget: HTMLElement}} event */
  const press = async ({ currentTarget }) =>
    say((await copy(link, currentTarget)) ? replayText.copied : replayText.notCopied);
  return html`
    <button class="key is-copy" aria-label=${replayText.copy} title=${replayText.copy}
      onClick=${press}>
      <${Glyph} name=${said === replayText.copied ? "tick" : "link"} />
    </button>
    <div class="toast" role="status">${said && html`<p class="notice">${said}</p>`}</div>`;
}

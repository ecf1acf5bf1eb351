/** What this browser has turned off. Style sheets read it from `data-off` on the root. */

import { recall, remember } from "../storage.js";
import { words } from "../view.js";

/** @typedef {keyof typeof import("./strings.js").extraText.switches} Switch */

const { dataset } = document.documentElement;
dataset.off = String(recall("switches", "off") ?? "");

/** @param {Switch} name */
export const isOn = (name) => !words(dataset.off).includes(name);

/** @param {Switch} name */
export function flip(name) {
  const others = words(dataset.off).filter((each) => each !== name);
  dataset.off = (isOn(name) ? [...others, name] : others).join(" ");
  remember("switches", "off", dataset.off);
}

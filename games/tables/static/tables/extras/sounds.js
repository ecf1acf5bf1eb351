/** The table's sounds, made of fading tones. */

import { isOn } from "./switches.js";

/** Each tone is its start and length in seconds, its pitch in hertz, and its loudness. */
const SOUNDS = {
  // A spoon, twice on a tea glass.
  turn: [
    [0, 0.5, 1319, 0.16],
    [0, 0.15, 3640, 0.04],
    [0.14, 0.8, 1760, 0.16],
    [0.14, 0.2, 4850, 0.03],
  ],
  piece: [
    [0, 0.05, 820, 0.14],
    [0, 0.03, 2150, 0.08],
  ],
  refusal: [
    [0, 0.12, 330, 0.2],
    [0.11, 0.2, 262, 0.2],
  ],
  hurry: [
    [0, 0.08, 988, 0.16],
    [0.18, 0.08, 988, 0.16],
    [0.36, 0.08, 988, 0.16],
  ],
};
const SILENT = 0.001;
const STALE_MS = 500;

/** @type {AudioContext | undefined} */
let audio;

// A browser keeps a page silent until it is touched.
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => audio?.resume());

/** @param {keyof typeof SOUNDS} name */
export async function sound(name) {
  if (!isOn("sound")) return;
  const asked = performance.now();
  audio ??= new AudioContext();
  await audio.resume();
  if (performance.now() - asked > STALE_MS) return;
  for (const [delay, length, frequency, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const [tone, fader] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    fader.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(SILENT, start + length);
    tone.connect(fader).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

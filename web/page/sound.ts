/** The quiet clatter of a die. It is made here, so there is no file to fetch. */

import type { Action } from "../generated/protocol";
import { StoredValue } from "../kit/stored";

export const isMuted = new StoredValue<boolean>("localStorage", "muted");

type Note = [startSeconds: number, hertz: number, volume: number, seconds: number];

const BOUNCES: Note[] = [
  [0, 620, 0.05, 0.04],
  [0.16, 760, 0.04, 0.035],
  [0.29, 690, 0.03, 0.03],
  [0.38, 840, 0.02, 0.03],
];
const CHIME: Note[] = [
  [0.55, 988, 0.03, 0.5],
  [0.66, 1319, 0.03, 0.7],
];

let audio: AudioContext | undefined;

export function clatter({ twist }: Action): void {
  // Browsers refuse sound until the page has been touched.
  if (isMuted.get() || document.hidden || !navigator.userActivation?.hasBeenActive) return;
  if (!audio) {
    audio = new AudioContext();
    // Safari starts it only during a tap.
    addEventListener("click", () => audio?.resume());
  }
  for (const note of twist ? [...BOUNCES, ...CHIME] : BOUNCES) play(audio, note);
}

function play(context: AudioContext, [delay, frequency, volume, seconds]: Note): void {
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const fade = new GainNode(context);
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(fade).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

// The sounds of a game, which are made on the spot.

import { set } from "../dom.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";
import { recalled, retain } from "../preferences.js";

/** The pitch of each note, in hertz. */
const TUNES = { move: [330], capture: [220, 165], check: [440, 587], end: [392, 494, 587] };
/** Seconds. */
const NOTE = 0.09;

let isMuted = recalled("localStorage", "muted") === "true";
/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // A browser plays nothing until the page has been touched.
  if (isMuted || !navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = context.currentTime + index * NOTE;
    const [tone, level] = [
      new OscillatorNode(context, { frequency, type: "triangle" }),
      new GainNode(context),
    ];
    level.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 1.5 * NOTE);
    tone.connect(level).connect(context.destination);
    tone.start(start);
    tone.stop(start + 1.5 * NOTE);
  }
}

/** @returns {HTMLButtonElement} */
export function soundButton() {
  const show = () => set(element, { "aria-pressed": String(!isMuted) });
  const element = iconButton("sound", say("sound"), () => {
    retain("localStorage", "muted", String((isMuted = !isMuted)));
    show();
  });
  element.classList.add("sound");
  return show();
}

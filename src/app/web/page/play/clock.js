// The players' clocks.

import { fill } from "../dom.js";

/** @import { Side } from "../messages.js" */
/** @import { Clock } from "../state.js" */

const TICK = 100;
/** Below this, tenths of a second are shown. */
const SHORT = 10_000;
const GIVEN_BACK = 30_000;

/**
 * @param {Clock} clock
 * @param {HTMLElement[]} faces by side
 */
export function showClock({ left }, faces) {
  left.forEach((time, index) => {
    const seconds = Math.floor(time / 1000);
    const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    fill(faces[index], time < SHORT ? `${whole}.${Math.floor(time / 100) % 10}` : whole);
    faces[index].classList.toggle("short", time < SHORT);
  });
}

/**
 * Runs the clock of `side` until `signal` aborts, or its time is up.
 * @param {Clock} clock
 * @param {Side} side
 * @param {{ faces: HTMLElement[], signal: AbortSignal, onFlag: () => void }} ties
 */
export function runClock(clock, side, { faces, signal, onFlag }) {
  // A hidden tab's timers are late, so ticks are not counted.
  const deadline = performance.now() + clock.left[side - 1];
  const read = () => (clock.left[side - 1] = Math.max(0, deadline - performance.now()));
  const timer = setInterval(() => (read() > 0 ? showClock(clock, faces) : onFlag()), TICK);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    read();
  });
}

/**
 * @param {Clock} clock
 * @returns {string} its parameters of `go`
 */
export function clockLimits({ left, increment }) {
  const [first, second] = left.map(Math.floor);
  return `p1time ${first} p2time ${second} p1inc ${increment} p2inc ${increment}`;
}

/**
 * Takes back the increments of the `movers`, and gives some time to a side that has none.
 * @param {Clock} clock
 * @param {Side[]} movers
 */
export function rewindClock({ left, increment }, movers) {
  for (const side of movers) if (left[side - 1] > increment) left[side - 1] -= increment;
  left.forEach((time, index) => (left[index] = time || GIVEN_BACK));
}

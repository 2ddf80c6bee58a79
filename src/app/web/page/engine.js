// An engine, wherever the host runs it.

import { connect } from "./host.js";
import { explained, say } from "./language.js";

/** @typedef {{ send: (command: string) => unknown, close: () => void }} Channel */
/** @typedef {"engineDied" | "tooManyEngines" | "commandRefused" | "connectionLost" | "engineMissing"} Ending */
/** @typedef {{ onLine: (line: string) => void, onClose: (why: Ending) => void }} Listener */
/** @typedef {"well" | "serverSlow" | "serverGone" | "serverRestarted"} Health */
/** @typedef {{ options: Record<string, string>, position: string }} Setup */

/** The engine or the server cannot be reached. */
export class Lost extends Error {}

/** What the engine or the server said was wrong. */
export class Refusal extends Error {
  /** @param {string} message */
  constructor(message) {
    super(explained(message));
    /** As it was said, in English. */
    this.original = message;
  }
}

/** The server hangs up on a longer command without a word. */
const LONGEST_MIB = 1;
/** Milliseconds between two looks at an engine that is at work. */
const PULSE = 200;
const ERROR = "info string error: ";

/** It is started when it is first needed, and again after a loss. */
export class Engine {
  /** It counts the losses. An engine remembers nothing from an earlier run. */
  run = 0;
  #role;
  #onLost;
  /** @type {Channel | null} */
  #channel = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{ hear: (line: string) => void, fail: (error: Error) => void } | null} */
  #listener = null;
  /** @type {{ patience: number, onSlow: (isSlow: boolean) => void } | null} */
  #watcher = null;
  /** Whether an `isready` of the watcher's is still to be answered. */
  #isPinged = false;
  /** The options as they were last set. */
  #options = new Map();

  /**
   * @param {"engine" | "referee"} role
   * @param {(error: Lost) => void} onLost
   */
  constructor(role, onLost) {
    this.#role = role;
    this.#onLost = onLost;
  }

  /**
   * Sends `commands` once the earlier ones are answered, and gathers the lines of the reply.
   * @param {Setup | null} setup
   * @param {string[]} commands
   * @param {string} end how the reply's last line starts
   * @param {{ signal?: AbortSignal, onLine?: (line: string) => void }} more The signal stops a search.
   * @returns {Promise<string[]>}
   */
  ask(setup, commands, end, { signal, onLine } = {}) {
    const run = async () => {
      const texts = [...commands, setup?.position ?? "", ...Object.values(setup?.options ?? {})];
      if (texts.some((text) => new Blob([text]).size > LONGEST_MIB << 20)) {
        throw new Refusal(say("tooLarge", LONGEST_MIB));
      }
      const channel = (this.#channel ??= await this.#connect());
      signal?.throwIfAborted();
      const stop = () => channel.send("stop");
      signal?.addEventListener("abort", stop);
      for (const command of [...this.#commandsFor(setup), ...commands]) channel.send(command);
      const reply = this.#reply(end, (line) => signal?.aborted || onLine?.(line));
      const lines = await reply.finally(() => signal?.removeEventListener("abort", stop));
      const error = lines.find((line) => line.startsWith(ERROR));
      if (error) this.#options.clear();
      signal?.throwIfAborted();
      if (error) throw new Refusal(error.slice(ERROR.length));
      return lines;
    };
    const answer = this.#queue.then(() => this.#timed(run()));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {number} patience the milliseconds after which a reply is slow
   * @param {(isSlow: boolean) => void} onSlow It is told again when that reply has come.
   */
  watch(patience, onSlow) {
    this.#watcher = { patience, onSlow };
  }

  /**
   * @param {Promise<string[]>} reply
   * @returns {Promise<string[]>}
   */
  #timed(reply) {
    if (!this.#watcher) return reply;
    const { patience, onSlow } = this.#watcher;
    let [isSlow, since] = [false, performance.now()];
    const timer = setInterval(() => {
      // A search may take long, but a living engine answers `isready` meanwhile.
      if (this.#role === "engine" && !this.#isPinged && this.#channel) {
        [this.#isPinged, since] = [true, performance.now()];
        this.#channel.send("isready");
      }
      if (isSlow !== performance.now() - since > patience) onSlow((isSlow = !isSlow));
    }, PULSE);
    return reply.finally(() => {
      clearInterval(timer);
      if (isSlow) onSlow(false);
    });
  }

  close() {
    this.#channel?.close();
  }

  /**
   * An option that is already set is left alone, since setting it may clear the tables.
   * @param {Setup | null} setup
   * @returns {string[]}
   */
  #commandsFor(setup) {
    if (!setup) return [];
    const changed = Object.entries(setup.options).filter(
      ([name, value]) => this.#options.get(name) !== value,
    );
    for (const [name, value] of changed) this.#options.set(name, value);
    const settings = changed.map(([name, value]) => `setoption name ${name} value ${value}`);
    return [...settings, setup.position];
  }

  /**
   * @param {string} end
   * @param {(line: string) => unknown} onLine
   * @returns {Promise<string[]>}
   */
  #reply(end, onLine) {
    /** @type {string[]} */
    const lines = [];
    return new Promise((resolve, fail) => {
      const hear = (/** @type {string} */ line) => {
        lines.push(line);
        if (line.startsWith(end)) resolve(lines);
        else onLine(line);
      };
      this.#listener = { hear, fail };
    });
  }

  /** @returns {Promise<Channel>} */
  #connect() {
    const onLine = (/** @type {string} */ line) => {
      if (this.#isPinged && line === "readyok") this.#isPinged = false;
      else this.#listener?.hear(line);
    };
    const onClose = (/** @type {Ending} */ why) => {
      const error = new Lost(say(why));
      this.#channel = null;
      this.#isPinged = false;
      this.run++;
      this.#options.clear();
      this.#listener?.fail(error);
      this.#onLost(error);
    };
    return new Promise((resolve, fail) => {
      this.#listener = { hear: () => {}, fail };
      connect(this.#role, { onLine, onClose }).then(resolve);
    });
  }
}

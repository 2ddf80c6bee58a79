// The games that have been played or opened. They are kept in the browser, and copied to the server's
// folder (`shelf.rs`), which brings them to a page on another port.
//
// Of two copies, the higher version counts. An odd version says that the one before it was deleted.

import { askFolder } from "./host.js";
import { say } from "./language.js";

/** @import { Summary } from "./messages.js" */
/** @import { State } from "./state.js" */

/** @typedef {{ id: string, version: number }} Label */
/** @typedef {Label & { summary: Summary, state: State }} Kept */

const STORE = "games";

/**
 * @param {number} [last]
 * @returns {number} one above the `last`, which is also twice the time
 */
export function nextVersion(last = 0) {
  return Math.max(2 * Date.now(), last + 2);
}

/**
 * `crypto.randomUUID` would need HTTPS, which a classroom's server may lack.
 * @returns {string}
 */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("plyad-shelf", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Shelf {
  #onTrouble;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** Each trouble is told once, and not at every move. */
  #told = new Set();

  /** @param {(message: string) => void} onTrouble */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  /** @param {string} message */
  #tell(message) {
    if (!this.#told.has(message)) this.#onTrouble(message);
    this.#told.add(message);
  }

  /**
   * @template T
   * @param {(store: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<IDBRequest<T> | null>} `null` if it has failed
   */
  async #inBrowser(work) {
    try {
      const database = await (this.#database ??= openDatabase());
      const transaction = database.transaction(STORE, "readwrite");
      const request = work(transaction.objectStore(STORE));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.#tell(say(isFull ? "storeFull" : "storeBlocked"));
      return null;
    }
  }

  /**
   * A server that is gone is the banner's business.
   * @param {string} path
   * @param {RequestInit} [request]
   * @returns {Promise<Response | null>}
   */
  async #onServer(path, request) {
    const response = await askFolder(path, request);
    if (!response) return null;
    if (!response.ok) this.#tell(say("folderFailed", await response.text()));
    return response.ok ? response : null;
  }

  /**
   * @param {Label} item
   * @returns {Promise<unknown>}
   */
  #putInBrowser(item) {
    return this.#inBrowser((store) => {
      const request = store.get(item.id);
      request.onsuccess = () => request.result?.version > item.version || store.put(item);
      return request;
    });
  }

  /**
   * @param {Label} item
   * @returns {Promise<unknown>}
   */
  #putOnServer(item) {
    const request = { method: "PUT", body: JSON.stringify(item) };
    return this.#onServer(`shelf/${item.id}/${item.version}`, request);
  }

  /**
   * @param {Label | Kept} item
   * @returns {Promise<boolean>} whether either place has taken it
   */
  async put(item) {
    const copy = structuredClone(item);
    const isKept = (await Promise.all([this.#putInBrowser(copy), this.#putOnServer(copy)])).some(
      Boolean,
    );
    if (!isKept) this.#onTrouble(say("notKept"));
    return isKept;
  }

  /**
   * Deletes that version. If another tab has changed the game since, it stays.
   * @param {Label} label
   * @returns {Promise<boolean>}
   */
  remove({ id, version }) {
    return this.put({ id, version: version + 1 });
  }

  /**
   * Gives each place what only the other has.
   * @returns {Promise<Kept[]>} the newest first
   */
  async list() {
    /** @type {Label[]} */
    const own = (await this.#inBrowser((store) => store.getAll()))?.result ?? [];
    /** @type {[string, number][] | undefined} */
    const listed = await (await this.#onServer("shelf"))?.json();
    const items = new Map(own.map((it) => [it.id, it]));
    const theirs = new Map(listed?.sort((a, b) => a[1] - b[1]));
    for (const [id, version] of theirs) {
      if (version <= (items.get(id)?.version ?? -1)) continue;
      const item = version % 2 ? { id, version } : await this.#fetch(id, version);
      if (item) await this.#putInBrowser(item).then(() => items.set(id, item));
    }
    for (const item of listed ? items.values() : []) {
      if (item.version > (theirs.get(item.id) ?? -1)) await this.#putOnServer(item);
    }
    const games = /** @type {Kept[]} */ ([...items.values()].filter((it) => it.version % 2 === 0));
    return games.sort((a, b) => b.version - a.version);
  }

  /**
   * @param {string} id
   * @param {number} version
   * @returns {Promise<Kept | null>}
   */
  async #fetch(id, version) {
    const response = await this.#onServer(`shelf/${id}/${version}`);
    const item = await response?.json().catch(() => null);
    if (item?.summary && item.state) return { ...item, id, version };
    if (response) this.#tell(say("damagedGame", `${id}.${version}.json`));
    return null;
  }
}

/**
 * What a list shows of a game.
 * @param {import("./study.js").Study} study
 * @returns {Summary}
 */
export function summaryOf({ outline: { players, ending, tags, description }, moves, nodes }) {
  const tag = (/** @type {string[]} */ ...names) =>
    tags.find(([name, value]) => names.includes(name) && !value.startsWith("?"))?.[1] ?? null;
  const remark = moves
    .slice(0, 8)
    .map((id) => nodes[id].name)
    .join(" ");
  return {
    players,
    sides: description.sides,
    ending,
    event: tag("Event", "EV"),
    date: tag("Date", "DT"),
    plies: moves.length,
    remark,
  };
}

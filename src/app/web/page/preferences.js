// Small things that the browser keeps. It may refuse to, and the page then goes on without them.

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @returns {string | null}
 */
export function recalled(store, key) {
  try {
    return window[store].getItem(key);
  } catch {
    return null;
  }
}

/**
 * If there is no room for the `value`, the old one goes too, so that it does not pass for the new.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {string | null} value
 */
export function retain(store, key, value) {
  try {
    window[store].removeItem(key);
    if (value !== null) window[store].setItem(key, value);
  } catch {
    // The shelf tells the user of a store that is full or blocked.
  }
}

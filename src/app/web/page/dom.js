// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Sets attributes. `false` or nothing leaves one out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Content[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {HTMLButtonElement}
 */
export function button(action, attributes, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  element.ariaDisabled = String(!isEnabled);
}

/**
 * Hides an element or shows it. If that loses the keyboard's focus, `heir` gets it.
 * @param {HTMLElement} element
 * @param {boolean} isHidden
 * @param {HTMLElement} heir
 */
export function hide(element, isHidden, heir) {
  if (isHidden && element.contains(document.activeElement)) heir.focus({ preventScroll: true });
  element.hidden = isHidden;
}

/**
 * Like `fill`, but the focus goes back to the child with the same `data-key`.
 * @param {Element} element
 * @param {Content[]} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  fill(element, ...children);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement)
    heir.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {Content[]} controls
 * @returns {HTMLLabelElement}
 */
export function field(label, ...controls) {
  return html("label", { class: "field" }, html("span", {}, label), ...controls);
}

/**
 * @param {[string, string][]} choices each a value and its label
 * @param {string} chosen
 * @returns {HTMLSelectElement}
 */
export function select(choices, chosen) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  return html("select", {}, ...options);
}

/**
 * Radio buttons that look like a row of buttons.
 * @param {string} legend
 * @param {[string, ...Content[]][]} choices each a value and its label
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 * @returns {HTMLFieldSetElement}
 */
export function radios(legend, choices, chosen, onChange) {
  const labels = choices.map(([value, ...label]) => {
    const input = html("input", { type: "radio", name: legend, value, checked: value === chosen });
    input.addEventListener("change", () => onChange(value));
    return html("label", {}, input, html("span", {}, ...label));
  });
  const row = html("div", {}, ...labels);
  return html("fieldset", { class: "radios" }, html("legend", {}, legend), row);
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

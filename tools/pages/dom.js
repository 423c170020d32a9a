// Small helpers for the pages' scripts. Users' text reaches a page only as text, never as markup.

/**
 * The element with that id, which must be of that kind.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {Kind} */ (element);
}

/** @param {string} id */
export const selectById = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
export const inputById = (id) => byId(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | number} [text]
 * @param {string} [className]
 */
export function create(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: String(text), className });
}

/**
 * One by one, since a depth-first solution can have more moves than a call can have arguments.
 * @param {Element} parent
 * @param {Iterable<Node | string>} children
 */
export function setChildren(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables Those of the style sheet, without their dashes.
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A disabled button would lose the focus, so it is only marked.
 * @param {string} id
 * @param {boolean} isUsable
 */
export function setUsable(id, isUsable) {
  byId(id).setAttribute("aria-disabled", String(!isUsable));
}

/**
 * Safari allows a page only ten changes of its address a second. The last one is always made.
 * @param {() => string} hash
 */
export function addressWriter(hash) {
  let isResting = false;
  let isDue = false;
  const rest = () => {
    isResting = false;
    if (isDue) write();
  };
  const write = () => {
    isDue = isResting;
    if (isResting) return;
    history.replaceState(null, "", hash());
    isResting = true;
    AbortSignal.timeout(120).onabort = rest;
  };
  return write;
}

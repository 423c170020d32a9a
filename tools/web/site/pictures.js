// The user's pictures: opening them, framing their grids, and remembering the finished one for the other views.
import { create, setVariables } from "../../pages/dom.js";
import { ARROW_KEYS, followDrag } from "./controls.js";

const MOST_BYTES = 50e6;
const MOST_PIXELS = 60e6;
const LONGEST_SIDE = 1600; // Of the copy that is kept.
const LEAST_SHARE = 0.03; // Of the picture, that a frame covers on each axis.
const STORAGE_KEY = "slidestar-picture-";

/**
 * @param {number} width
 * @param {number} height
 */
export function newCanvas(width, height) {
  const canvas = Object.assign(create("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "#fff"; // For what is transparent.
  pen.fillRect(0, 0, width, height);
  return pen;
}

/**
 * Its size is checked before it is decoded, which for a huge one could end the page.
 * @param {File} file
 */
async function openPicture(file) {
  const tooLarge = (/** @type {string} */ limit) =>
    new Error(`“${file.name}” is too large: a picture may have ${limit}`);
  if (file.size > MOST_BYTES) throw tooLarge(`${MOST_BYTES / 1e6} MB`);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error(`“${file.name}” is no picture that this browser can read`));
    });
    const { naturalWidth: width, naturalHeight: height } = image;
    if (width * height > MOST_PIXELS) throw tooLarge(`${MOST_PIXELS / 1e6} million pixels`);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    const pen = newCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
    return pen.canvas;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** A picture, with a frame that the user fits to its grid. */
export class FramedPicture {
  onChange = () => {};

  /** @type {HTMLCanvasElement | null} */
  #canvas = null;
  #sides = { left: 0, top: 0, right: 1, bottom: 1 };
  #element = create("div", "", "framing");
  #frame = create("div", "", "frame");
  #help = create(
    "p",
    "Drag the two rings onto the corners of the grid, so that the lines run between the pieces.",
    "note",
  );

  /**
   * @param {HTMLElement} parent
   * @param {string} name For a screen reader.
   */
  constructor(parent, name) {
    const corners = [create("button", "", "corner"), create("button", "", "corner")];
    corners[0].setAttribute(
      "aria-label",
      `The top left corner of ${name}. The arrow keys move it, and faster with Shift.`,
    );
    corners[1].setAttribute("aria-label", `The bottom right corner of ${name}`);
    this.#letMove(corners[0], true);
    this.#letMove(corners[1], false);
    this.#frame.append(...corners);
    this.#element.hidden = this.#help.hidden = true;
    parent.append(this.#help, this.#element);
  }

  get isEmpty() {
    return this.#canvas === null;
  }

  close() {
    this.#canvas = null;
    this.#element.hidden = this.#help.hidden = true;
    this.onChange();
  }

  /** @param {File} file */
  async open(file) {
    this.#canvas = await openPicture(file);
    this.#element.replaceChildren(this.#canvas, this.#frame);
    this.#element.hidden = this.#help.hidden = false;
    // A picture that is about square has probably been cut to its grid. In any other, the grid is a square in the middle.
    const ratio = this.#canvas.width / this.#canvas.height;
    const isCut = ratio > 0.7 && ratio < 1.4;
    const [x, y] = isCut ? [0, 0] : [Math.max(0, 1 - 1 / ratio) / 2, Math.max(0, 1 - ratio) / 2];
    this.#setSides({ left: x, top: y, right: 1 - x, bottom: 1 - y });
  }

  /**
   * What is in the frame, scaled to that size.
   * @param {number} width
   * @param {number} height
   */
  cut(width, height) {
    const canvas = /** @type {HTMLCanvasElement} */ (this.#canvas);
    const { left, top, right, bottom } = this.#sides;
    const pen = newCanvas(width, height);
    const [across, down] = [canvas.width, canvas.height];
    pen.drawImage(
      canvas,
      left * across,
      top * down,
      (right - left) * across,
      (bottom - top) * down,
      0,
      0,
      width,
      height,
    );
    return pen;
  }

  /** @param {{ left: number, top: number, right: number, bottom: number }} sides */
  #setSides(sides) {
    this.#sides = sides;
    setVariables(this.#frame, sides);
    this.onChange();
  }

  /**
   * @param {HTMLElement} handle
   * @param {boolean} isTopLeft
   */
  #letMove(handle, isTopLeft) {
    /** @type {(first: number, last: number, by: number) => number[]} */
    const along = (first, last, by) =>
      isTopLeft
        ? [Math.max(0, Math.min(last - LEAST_SHARE, first + by)), last]
        : [first, Math.min(1, Math.max(first + LEAST_SHARE, last + by))];
    /** @type {(from: { left: number, top: number, right: number, bottom: number }, x: number, y: number) => void} */
    const move = (from, x, y) => {
      const [left, right] = along(from.left, from.right, x / this.#element.clientWidth);
      const [top, bottom] = along(from.top, from.bottom, y / this.#element.clientHeight);
      this.#setSides({ left, top, right, bottom });
    };
    handle.onpointerdown = (press) => {
      const from = this.#sides;
      followDrag(press, (x, y) => move(from, x, y));
    };
    handle.onkeydown = (event) => {
      const [step, pixels] = [ARROW_KEYS[event.key], event.shiftKey ? 10 : 1];
      if (!step) return;
      event.preventDefault();
      move(this.#sides, step[0] * pixels, step[1] * pixels);
    };
  }
}

// A picture is too large for an address, which only names it. It lasts as long as the tab, even if a telephone unloads
// that while the user is in the game. Without storage it lasts as long as the page.
/** @type {Map<string, string>} */
const remembered = new Map();

/**
 * Returns its name.
 * @param {string} picture A data URL.
 */
export function rememberPicture(picture) {
  const name = Math.random().toString(36).slice(2, 8);
  remembered.set(name, picture);
  try {
    sessionStorage.setItem(STORAGE_KEY + name, picture);
  } catch {
    // Storage is switched off, or full.
  }
  return name;
}

/** Without it, the tiles still have their numbers. */
export function pictureOf(name = "") {
  try {
    return remembered.get(name) ?? sessionStorage.getItem(STORAGE_KEY + name) ?? undefined;
  } catch {
    return undefined;
  }
}

// The page's state is its address, such as #solve&size=3x2&board=1+2+3/4+0+5&moves=R&move=1. So Reload, Back and a
// link all lead to the same place.
import { addressWriter } from "../../pages/dom.js";

/** @typedef {Record<string, string | number | undefined>} Changes What is empty or 0 leaves the address. */

/** These say what the puzzle is. The others belong to one view. */
const OF_PUZZLE = ["size", "board", "goal", "metric", "picture", "notation"];

let view = "";
let fields = new URLSearchParams();
let onArrival = () => {};

const hash = () => `#${view}&${fields}`.replaceAll("%2F", "/").replace(/&$/, "");
const write = addressWriter(hash);

/** @param {Changes} changes */
function change(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value && !(name === "goal" && value === "last")) fields.set(name, String(value));
    else fields.delete(name);
  }
}

function arrive() {
  const [name, ...rest] = location.hash.slice(1).split("&");
  view = name || "board";
  fields = new URLSearchParams(rest.join("&"));
  onArrival();
}

/**
 * The fields that say a board.
 * @param {number[][]} rows -1 is any tile.
 */
export const boardFields = (rows) => ({ size: `${rows[0].length}x${rows.length}`, board: tilesText(rows) });

/** @param {number[][]} rows -1 is any tile. */
export const tilesText = (rows) => rows.map((row) => row.map((tile) => (tile < 0 ? "?" : tile)).join(" ")).join("/");

export const address = {
  /** @type {() => Changes} What the view adds to any new place: the position that has been reached in it. */
  carry: () => ({}),

  get view() {
    return view;
  },

  /** @param {string} name */
  get: (name) => fields.get(name) ?? undefined,

  /** @param {() => void} show Draws the page anew. It is called now, and whenever the address leads elsewhere. */
  follow(show) {
    onArrival = show;
    window.onpopstate = arrive;
    arrive();
  },

  /**
   * Notes what the view has already drawn.
   * @param {Changes} changes
   */
  note(changes) {
    change(changes);
    write();
  },

  /**
   * Leads to a new place, from which Back returns. Only the puzzle comes along.
   * @param {string} to
   * @param {Changes} [changes]
   */
  go(to, changes = {}) {
    const before = view;
    history.replaceState(null, "", hash());
    view = to;
    if (to !== before) scrollTo(0, 0);
    fields = new URLSearchParams([...fields].filter(([name]) => OF_PUZZLE.includes(name)));
    change({ ...this.carry(), ...changes });
    history.pushState(null, "", hash());
    onArrival();
  },

  /**
   * Changes the place, and draws it anew.
   * @param {Changes} [changes]
   */
  redraw(changes = {}, to = view) {
    view = to;
    this.note(changes);
    onArrival();
  },
};

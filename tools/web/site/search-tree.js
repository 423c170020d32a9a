// Draws the tree and the queue of a search after one of its steps. See wasm/lesson.h for what is recorded.
import { create, setChildren } from "../../pages/dom.js";

/**
 * @typedef {object} SearchNode
 * @property {number[][]} board
 * @property {number | null} parent
 * @property {number} g
 * @property {number} h
 * @property {number} f
 * @property {number | null} takenAt
 * @property {number | null} repeatsFrom
 */
/** @typedef {{ node: number, root: number, nodes: number, bound: number | null }} Step */
/** @typedef {{ nodes: SearchNode[], steps: Step[], isSolved: boolean }} Lesson */
/** @typedef {"current" | "expanded" | "waiting" | "dropped"} State */

const LINE_PIXELS = 14; // As site.css draws a node.
const LETTER_PIXELS = 7.3;
const GAP_PIXELS = 10;

/** The search as it stands after a step. Before the first, which is -1, only its root waits. */
export class Moment {
  /**
   * @param {Lesson} lesson
   * @param {number} index
   */
  constructor({ nodes, steps }, index) {
    this.index = index;
    this.nodes = nodes;
    this.step = steps[index] ?? { node: -1, root: 0, nodes: 1, bound: steps[0].bound };
    this.tree = nodes.slice(this.step.root, this.step.nodes);
  }

  /**
   * @param {SearchNode} node
   * @returns {State}
   */
  stateOf({ takenAt, repeatsFrom, f }) {
    if (takenAt !== null && takenAt <= this.index) return takenAt === this.index ? "current" : "expanded";
    return (repeatsFrom ?? Infinity) <= this.index || f > (this.step.bound ?? Infinity) ? "dropped" : "waiting";
  }

  /** @param {SearchNode} node */
  childrenOf(node) {
    return this.tree.filter(({ parent }) => parent !== null && this.nodes[parent] === node);
  }

  /** The next first: the deepest for IDA*, and otherwise that with the least f. Ties go as they did in the search. */
  get queue() {
    const rank = (/** @type {SearchNode} */ node) => (this.step.bound === null ? node.f : -node.g);
    const turn = (/** @type {SearchNode} */ node) => node.takenAt ?? node.repeatsFrom ?? Number.MAX_SAFE_INTEGER;
    return this.tree
      .filter((node) => this.stateOf(node) === "waiting")
      .sort((one, other) => rank(one) - rank(other) || turn(one) - turn(other));
  }
}

/** @param {number[][]} board */
function boardLines(board) {
  const digits = String(board.flat().length - 1).length;
  return board.map((row) => row.map((tile) => String(tile || "·").padStart(digits)).join(" "));
}

/**
 * @param {SearchNode} node
 * @param {State} state
 */
export function nodeElement({ board, g, h, f }, state) {
  const element = create("span", boardLines(board).join("\n"), `node ${state}`);
  element.append(create("b", `g ${g} h ${h}\nf ${f}`));
  return element;
}

/**
 * Each leaf gets a column, and a parent stands above the middle of its children.
 * @param {HTMLElement} pane It scrolls to the node of the step.
 * @param {Moment} moment
 */
export function drawTree(pane, moment) {
  const [root] = moment.tree;
  const width = Math.max(boardLines(root.board)[0].length, "g 10 h 10".length) * LETTER_PIXELS + 2 * GAP_PIXELS;
  const height = (root.board.length + 2) * LINE_PIXELS + GAP_PIXELS;
  const top = (/** @type {number} */ depth) => GAP_PIXELS + depth * (height + 2 * GAP_PIXELS);
  /** @type {HTMLElement[]} */
  const elements = [];
  let [leaves, deepest, edges] = [0, 0, ""];
  let focus = { x: 0, y: 0 };

  /** @type {(node: SearchNode) => number} Returns its x. */
  const place = (node) => {
    const below = moment.childrenOf(node).map(place);
    const x = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : (leaves++ + 0.5) * width;
    const state = moment.stateOf(node);
    const element = nodeElement(node, state);
    Object.assign(element.style, { left: `${x}px`, top: `${top(node.g)}px` });
    elements.push(element);
    for (const childX of below) edges += `M${x} ${top(node.g) + height}L${childX} ${top(node.g + 1)}`;
    if (state === "current") focus = { x, y: top(node.g + 1) - GAP_PIXELS };
    deepest = Math.max(deepest, node.g);
    return x;
  };
  place(root);

  const [lines, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", edges);
  lines.append(path);
  const sheet = create("div");
  Object.assign(sheet.style, { width: `${leaves * width}px`, height: `${top(deepest + 1)}px` });
  setChildren(sheet, [lines, ...elements]);
  pane.replaceChildren(sheet);
  pane.scrollTo(focus.x - pane.clientWidth / 2, focus.y - pane.clientHeight / 2);
}

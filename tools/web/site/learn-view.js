// The view that steps through a search, and compares the heuristics.
import { byId, counted, create, inputById, selectById, setChildren, setUsable, setVariables } from "../../pages/dom.js";
import { address } from "./address.js";
import { ask } from "./library.js";
import { drawTree, Moment, nodeElement } from "./search-tree.js";
import { ARROW_KEYS } from "./controls.js";

/** @typedef {import("./search-tree.js").Lesson} Lesson */

const MOST_STEPS = 300;
const MOST_IN_QUEUE = 12;
/** @type {Record<string, string>} */
const EXAMPLES = { easy: "4 2 0/5 1 3/7 8 6", harder: "2 3 0/1 6 5/4 8 7" };
/** @type {Record<string, string>} */
const EXPLANATIONS = {
  ucs: "Uniform cost always expands a waiting board that took the fewest moves to reach, g. It has no heuristic: h is 0.",
  astar: "A* always expands a waiting board with the least f = g + h: the moves so far, and an estimate of those left.",
  "plain-ida":
    "IDA* goes depth first, and cuts off each board whose f = g + h is above a bound. g counts the moves so far, and h " +
    "estimates those left. If that finds no goal, it starts again with a higher bound.",
  misplaced: "Here h counts the tiles that are not at home.",
  manhattan: "Here h adds up how many rows and columns each tile is from home.",
  "linear-conflict":
    "Here h is the Manhattan distance, plus two for each tile that must leave its line to let others pass.",
};
const COMPARED = [
  ["Uniform cost", "ucs", "zero"],
  ["A*, misplaced tiles", "astar", "misplaced"],
  ["A*, Manhattan distance", "astar", "manhattan"],
  ["A*, linear conflict", "astar", "linear-conflict"],
  ["IDA*, Manhattan distance", "plain-ida", "manhattan"],
];

/**
 * @param {Lesson} lesson
 * @param {Moment} moment
 */
function stepInWords({ nodes, steps, isSolved }, moment) {
  const { index, step } = moment;
  if (index < 0)
    return `At first only the start is waiting. The search has ${isSolved ? "" : "more than "}${counted(steps.length, "step")}.`;
  const node = nodes[step.node];
  const isLast = index === steps.length - 1;
  if (isLast && isSolved)
    return `Step ${index + 1} takes the goal. A shortest solution has ${counted(node.g, "move")}.`;
  const children = moment.childrenOf(node);
  const dropped = children.filter((child) => moment.stateOf(child) === "dropped").length;
  return [
    step.bound !== null && node.g === 0 && `A new round begins, with the bound ${step.bound}.`,
    `Step ${index + 1} expands the marked board, with f = ${node.g} + ${node.h} = ${node.f}.`,
    `That generates ${counted(children.length, "board")}, one move further.`,
    dropped > 0 && `${step.bound === null ? "Seen before" : `Above the bound of ${step.bound}`}: ${dropped}.`,
    isLast && "The search goes on, but the rest is not drawn.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Lesson} lesson
 * @param {number} wanted How many steps have been made.
 */
function showStep(lesson, wanted) {
  const made = Math.max(0, Math.min(lesson.steps.length, Math.trunc(wanted) || 0));
  const moment = new Moment(lesson, made - 1);
  const { queue } = moment;
  const isDepthFirst = moment.step.bound !== null;
  address.note({ step: made });
  inputById("step").value = String(made);
  setUsable("step-back", made > 0);
  setUsable("step-on", made < lesson.steps.length);
  byId("step-words").textContent = stepInWords(lesson, moment);
  byId("dropped-words").textContent = isDepthFirst ? "above the bound" : "seen before";
  drawTree(byId("tree"), moment);
  byId("queue-title").textContent =
    `The ${isDepthFirst ? "stack" : "queue"}: ${counted(queue.length, "board")} waiting, the next first`;
  const items = queue.slice(0, MOST_IN_QUEUE).map((node) => {
    const item = create("li");
    item.append(nodeElement(node, "waiting"));
    return item;
  });
  setChildren(byId("queue"), queue.length > MOST_IN_QUEUE ? [...items, create("li", "…")] : items);
}

/**
 * @param {import("./library.js").Question} question
 * @param {AbortSignal} signal
 */
async function compare(question, signal) {
  byId("compared").replaceChildren();
  /** @type {[HTMLElement, number][]} */
  const bars = [];
  for (const [name, algorithm, heuristic] of COMPARED) {
    const given = { ...question, algorithm, heuristic };
    /** @type {Lesson} */
    const { nodes } = await ask("lesson", { ...given, steps: 1 }, { signal });
    /** @type {import("../package/solver.js").Result} */
    const { length, expanded } = await ask("solve", { ...given, timeout: 1 }, { signal });
    const row = create("tr");
    const bar = create("td", `${length === null ? "more than " : ""}${expanded.toLocaleString("en")}`);
    row.append(
      Object.assign(create("th", name), { scope: "row" }),
      create("td", nodes[0].h),
      create("td", length ?? "not found"),
      bar,
    );
    byId("compared").append(row);
    bars.push([bar, Math.log1p(expanded)]);
    const longest = Math.max(1, ...bars.map(([, size]) => size));
    for (const [element, size] of bars) setVariables(element, { share: size / longest });
  }
}

/**
 * Sets a choice from the address, and returns it.
 * @param {string} id
 */
function chosen(id) {
  const select = selectById(id);
  select.value = address.get(id) ?? "";
  if (select.selectedIndex < 0) select.selectedIndex = 0;
  select.onchange = () => address.redraw({ [id]: select.value, step: 0 });
  return select.value;
}

/**
 * @param {import("./library.js").Puzzle} puzzle
 * @param {AbortSignal} left
 */
export async function showLesson(puzzle, left) {
  const [example, algorithm, heuristic] = ["lesson-board", "algorithm", "heuristic"].map(chosen);
  const isInformed = algorithm !== "ucs";
  const canTeach = example !== "own" || (puzzle.solvable && puzzle.isWholeGoal);
  byId("heuristic-choice").hidden = !isInformed;
  byId("lesson").hidden = !canTeach;
  byId("method-words").textContent = canTeach
    ? `${EXPLANATIONS[algorithm]} ${isInformed ? EXPLANATIONS[heuristic] : ""}`
    : "These searches need a board that can be solved, and a goal with one place for each tile. Choose an example.";
  if (!canTeach) return;

  const question = example === "own" ? { ...puzzle.question, metric: "single" } : { board: EXAMPLES[example] };
  const method = { algorithm, heuristic: isInformed ? heuristic : "zero" };
  /** @type {Lesson} */
  const lesson = await ask("lesson", { ...question, ...method, steps: MOST_STEPS }, { signal: left });
  const slider = inputById("step");
  const move = (/** @type {number} */ steps) => showStep(lesson, slider.valueAsNumber + steps);
  slider.max = String(lesson.steps.length);
  slider.oninput = () => move(0);
  byId("step-back").onclick = () => move(-1);
  byId("step-on").onclick = () => move(1);
  document.onkeydown = (event) => {
    const isFree = !(event.target instanceof Element && event.target.matches("input, select, #tree"));
    const steps = ARROW_KEYS[event.key]?.[0];
    if (isFree && !event.altKey && steps) move(steps);
  };
  showStep(lesson, Number(address.get("step")));
  await compare(question, left);
}

// Plays the results in the element #results. Their text reaches the page only as text, never as markup.
"use strict";

const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

const byId = (id) => document.getElementById(id);
const results = JSON.parse(byId("results").textContent);

let numbers = []; // by a tile's cell at the start, which tells identical tiles apart
let tiles = []; // the elements, likewise
let goal = []; // NaN where any tile may end
let columns = 0;
let moves = []; // {blank, tile, numbers}: each move in each notation
let boards = []; // the start, and the board after each move
let position = 0;
let markedPosition = 0; // the position that the list of moves shows
let timer = null;

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const parseBoard = (text) => text.split(/[ /]/).map(Number);
const moveNoun = (metric) => (metric === "multi" ? "multi-tile move" : "move");
const splitMoves = (letters, metric) => letters.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];
const currentResult = () => results[byId("result").selectedIndex];
const addressOf = (result) => `#board-${result.index}`;

function summarise(result) {
  const noun = moveNoun(result.metric);
  if (result.status === "unsolvable") return "Unsolvable";
  if (result.status === "invalid") return "Invalid";
  if (result.status === "limit" && !result.solutions) return `Not solved; needs at least ${counted(result.lowerBound, noun)}`;
  const length = counted(splitMoves(result.solutions[0], result.metric).length, noun);
  if (result.optimal) return `${length}, the fewest possible`;
  if (result.lowerBound < 2) return `${length}, which need not be the fewest`;
  return `${length}; at least ${result.lowerBound} are needed`;
}

function create(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// One by one, since a depth-first solution can have more moves than a call can have arguments.
function setChildren(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

function fillSelect(select, labels) {
  setChildren(select, labels.map((label) => new Option(label)));
  select.hidden = labels.length < 2;
}

function showGoal(text) {
  byId("goal").textContent = text.includes("?") ? "Goal, where ? is any tile" : "Goal";
  byId("goal-tiles").style.setProperty("--columns", columns);
  setChildren(byId("goal-tiles"), text.split(/[ /]/).map((tile) => create("span", tile === "0" ? "" : tile)));
}

function showResult() {
  const result = currentResult();
  const solutions = result.solutions ?? [];
  byId("summary").textContent = summarise(result);
  byId("position").textContent = result.error;
  byId("previous").ariaDisabled = result === results[0];
  byId("next").ariaDisabled = result === results.at(-1);
  byId("stage").hidden = byId("target").hidden = !result.board;
  byId("controls").hidden = byId("details").hidden = !solutions[0];
  fillSelect(byId("solution"), solutions.map((_, i) => `Solution ${i + 1} of ${solutions.length}`));
  pause();
  moves = [];
  boards = [];
  if (!result.board) return;

  goal = parseBoard(result.goal);
  const rows = result.board.split("/").length;
  columns = goal.length / rows;
  numbers = parseBoard(result.board);
  tiles = numbers.map((number) => create("div", number, "tile"));
  byId("board").style.setProperty("--rows", rows);
  byId("board").style.setProperty("--columns", columns);
  byId("board").replaceChildren(...tiles.filter((_, tile) => numbers[tile] !== 0));
  showGoal(result.goal);
  showSolution();
}

function showSolution() {
  const result = currentResult();
  const offsets = { U: -columns, D: columns, L: -1, R: 1 };
  moves = [];
  boards = [[...numbers.keys()]];
  const hasIdenticalTiles = new Set(numbers).size < numbers.length;
  for (const run of splitMoves(result.solutions?.[byId("solution").selectedIndex] ?? "", result.metric)) {
    const board = [...boards.at(-1)];
    const moved = [...run].map((letter) => {
      const blank = board.indexOf(numbers.indexOf(0));
      const next = blank + offsets[letter];
      [board[blank], board[next]] = [board[next], board[blank]];
      return numbers[board[blank]] + (hasIdenticalTiles ? OPPOSITE[letter] : "");
    });
    boards.push(board);
    const count = run.length > 1 ? run.length : "";
    moves.push({ blank: run[0] + count, tile: OPPOSITE[run[0]] + count, numbers: moved.join(" ") });
  }
  byId("slider").max = moves.length;
  position = 0;
  pause();
  spellMoves();
}

function spellMoves() {
  const buttons = moves.map((move, i) => {
    const button = create("button", move[byId("notation").value]);
    Object.assign(button, { title: `Move ${i + 1}`, tabIndex: -1, onclick: () => jumpTo(i + 1) });
    return button;
  });
  setChildren(byId("moves"), buttons);
  markedPosition = 0;
  draw();
}

function draw() {
  const board = boards[position];
  board.forEach((tile, cell) => {
    tiles[tile].style.setProperty("--column", cell % columns);
    tiles[tile].style.setProperty("--row", Math.floor(cell / columns));
    tiles[tile].classList.toggle("home", goal[cell] === numbers[tile]);
  });
  byId("board").ariaLabel = board.map((tile) => numbers[tile] || "blank").join(" ");
  if (moves.length === 0) return;

  byId("slider").value = position;
  byId("position").textContent = `Move ${position} of ${moves.length}`;
  byId("first").ariaDisabled = byId("back").ariaDisabled = position === 0;
  byId("last").ariaDisabled = byId("forward").ariaDisabled = position === moves.length;
  markMoves();
}

// Touches only the moves that change, and scrolls only the list, so that the board stays in view.
function markMoves() {
  const list = byId("moves");
  for (let i = Math.max(0, Math.min(position, markedPosition) - 1); i < Math.max(position, markedPosition); ++i) {
    list.children[i].classList.toggle("made", i < position);
    list.children[i].ariaCurrent = i === position - 1;
  }
  markedPosition = position;
  const { offsetTop, offsetHeight } = list.children[Math.max(0, position - 1)];
  const isInView = offsetTop >= list.scrollTop && offsetTop + offsetHeight <= list.scrollTop + list.clientHeight;
  if (!isInView) list.scrollTop = offsetTop - list.clientHeight / 3;
}

function jumpTo(target) {
  pause();
  if (boards.length === 0) return;
  position = Math.max(0, Math.min(moves.length, target));
  draw();
}

function advance() {
  position = position === moves.length ? 0 : position + 1;
  draw();
  if (position === moves.length) return pause();
  timer = setTimeout(advance, byId("speed").value);
  byId("play").textContent = "Pause";
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function togglePlay() {
  if (timer === null && moves.length > 0) advance();
  else pause();
}

function changeResult(step) {
  const index = byId("result").selectedIndex + step;
  if (!results[index]) return;
  byId("result").selectedIndex = index;
  showResult();
  history.replaceState(null, "", addressOf(results[index])); // Back then leaves the page, as it would without this
}

function showAddressedResult() {
  byId("result").selectedIndex = Math.max(0, results.findIndex((result) => addressOf(result) === location.hash));
  showResult();
}

function applySpeed() {
  byId("board").style.setProperty("--slide", `${Math.min(220, 0.8 * byId("speed").value)}ms`);
}

const ACTIONS = {
  first: () => jumpTo(0),
  back: () => jumpTo(position - 1),
  play: togglePlay,
  forward: () => jumpTo(position + 1),
  last: () => jumpTo(moves.length),
  previous: () => changeResult(-1),
  next: () => changeResult(1),
};
const KEYS = {
  home: ACTIONS.first,
  arrowleft: ACTIONS.back,
  " ": ACTIONS.play,
  arrowright: ACTIONS.forward,
  end: ACTIONS.last,
  p: ACTIONS.previous,
  n: ACTIONS.next,
};
// The controls that keep a key for themselves while they have the focus.
const KEY_OWNERS = { " ": "button, select", home: "select", end: "select" };

function onKey(event) {
  const key = event.key.toLowerCase();
  if (!KEYS[key] || event.ctrlKey || event.altKey || event.metaKey) return;
  if (KEY_OWNERS[key] && event.target.matches(KEY_OWNERS[key])) return;
  event.preventDefault(); // else a focused control would act as well
  KEYS[key]();
}

function start() {
  const count = Number(document.body.dataset.count);
  byId("omitted").hidden = count === results.length && count > 0;
  byId("omitted").textContent = `This page holds ${results.length.toLocaleString("en")} of ${counted(count, "board")}.`;
  document.querySelector("main").hidden = results.length === 0;
  fillSelect(byId("result"), results.map((result) => `Board ${result.index}: ${summarise(result)}`));
  byId("boards").hidden = byId("board-keys").hidden = results.length < 2;
  if (results.length === 0) return;

  byId("notation").value = document.body.dataset.notation;
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
  byId("slider").oninput = () => jumpTo(byId("slider").valueAsNumber);
  byId("result").onchange = () => changeResult(0);
  byId("solution").onchange = showSolution;
  byId("notation").onchange = spellMoves;
  byId("speed").onchange = applySpeed;
  document.onkeydown = onKey;
  window.onhashchange = showAddressedResult;
  applySpeed();
  showAddressedResult();
}

start();

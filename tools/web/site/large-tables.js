// The offer to build the large 4x4 tables, or to delete them.
import { byId } from "../../pages/dom.js";
import { deleteKeptTables, keptTables } from "../package/kept-tables.js";
import { address } from "./address.js";
import { connect, reconnect, sentenceOf } from "./library.js";

const OFFER =
  "A hard 4x4 can take half a minute to prove, and about a second with larger tables. " +
  "Building them takes 15 seconds or more and 600 MB of memory, once. The browser then keeps 250 MB.";
const TABLES = 5; // Only the bar of progress depends on it.
const progress = byId("tables-progress", HTMLProgressElement);

let isSettled = false; // Whether the words say more than whether the tables are kept.

/**
 * @param {string} words
 * @param {string} label Of the button.
 * @param {() => unknown} action
 */
function say(words, label, action) {
  byId("tables-words").textContent = words;
  Object.assign(byId("tables-action"), { textContent: label, onclick: action, hidden: !label });
}

// A solver of its own builds them, so that the page's own still answers, and the build's memory is freed afterwards.
async function build() {
  const builder = connect();
  const stop = new AbortController();
  isSettled = true;
  say("Building the tables…", "Stop", () => stop.abort());
  Object.assign(progress, { hidden: false, value: 0 });
  /** @type {Map<string, number>} */
  const shares = new Map();
  try {
    const isKept = await builder.ask(
      "buildTables",
      {},
      {
        signal: stop.signal,
        onTableProgress({ table, fraction }) {
          progress.value = [...shares.set(table, fraction).values()].reduce((sum, share) => sum + share) / TABLES;
        },
      },
    );
    if (isKept) builder.close();
    else say("The larger tables are in use, but this browser cannot keep them for your next visit.", "", () => {});
    isSettled = !isKept;
    reconnect(isKept ? connect() : builder);
    address.redraw();
  } catch (error) {
    builder.close();
    const cause = stop.signal.aborted ? "" : `The tables could not be built. ${sentenceOf(error)} `;
    say(cause + OFFER, "Build the larger tables", build);
  } finally {
    progress.hidden = true;
  }
}

async function remove() {
  await deleteKeptTables();
  reconnect();
  address.redraw();
}

/** @param {import("./library.js").Puzzle} puzzle */
export async function offerTables({ board, question }) {
  byId("tables").hidden = board.length !== 4 || board[0].length !== 4 || question.metric === "multi";
  if (isSettled) return;
  if ((await keptTables()).length > 0)
    say("This browser keeps the larger tables for hard 4x4 boards.", "Delete them", remove);
  else say(OFFER, "Build the larger tables", build);
}

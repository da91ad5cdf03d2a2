/** @import {Room} from "../state/room.js" */
import { el, fill, problemLine } from "../dom.js";
import { chips, ordinal } from "../format.js";

/** @typedef {{game: string, run: number, place: number | null, players: number,
 * prize: number}} Finish */

/**
 * The player's past finishes, fetched each time that they are opened.
 * @param {Room} room
 */
export function resultsView(room) {
  const problem = problemLine();
  const list = el("ul");
  const summary = el("summary", {}, "Your results");
  const element = el("details", { className: "results" }, summary, list, problem.element);

  async function load() {
    /** @type {{results: Finish[]}} */
    const { results } = await room.send({ cmd: "results" });
    const lines = results.map(describe);
    fill(list, ...(lines.length ? lines : ["None yet."]).map((line) => el("li", {}, line)));
  }

  element.ontoggle = () => element.open && problem.attempt(load);
  return element;
}

/** @param {Finish} finish */
function describe({ game, run, place, players, prize }) {
  const won = prize ? `, winning ${chips(prize)}` : "";
  return `${game} #${run}: ${place ? `${ordinal(place)} of ${chips(players)}` : "not ranked"}${won}`;
}

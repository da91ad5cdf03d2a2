/** @import {Standings} from "../protocol.js" */
/** @import {Room} from "../state/room.js" */
import { button, el, fill, problemLine } from "../dom.js";
import { chips, clockTime, ordinal } from "../format.js";

const PAGE_SIZE = 10;
const REFRESH_MS = 3000;

/**
 * A run's figures and standings, fetched only while they are open.
 * @param {Room} room
 * @param {() => {game: string, run: number}} which
 * @param {(player: string) => unknown} follow
 */
export function standingsView(room, which, follow) {
  const problem = problemLine();
  const figures = el("p", { className: "muted" });
  const body = el("tbody");
  const headings = el("tr");
  const table = el("table", {}, el("thead", {}, headings), body);
  const higher = button("Higher", () => turnTo(offset - PAGE_SIZE));
  const lower = button("Lower", () => turnTo(offset + PAGE_SIZE));
  const pages = el("div", { className: "row" }, higher, lower);
  const parts = [el("summary", {}, "Standings"), figures, table, pages, problem.element];
  const element = el("details", { className: "standings" }, ...parts);
  let offset = 0;
  let timer = 0;

  /** @param {number} start */
  function turnTo(start) {
    offset = start;
    clearTimeout(timer);
    if (!element.open || !element.isConnected) return;
    timer = setTimeout(() => turnTo(offset), REFRESH_MS);
    if (!element.checkVisibility()) return;
    problem.attempt(async () =>
      draw(await room.send({ cmd: "standings", ...which(), offset, limit: PAGE_SIZE })),
    );
  }

  /** @param {Standings} page */
  function draw(page) {
    const isLeague = page.own !== undefined;
    const columns = ["Place", "Player", ...(isLeague ? ["Score", "Hands"] : ["Stack", "Prize"])];
    fill(headings, ...columns.map((text) => el("th", {}, text)));
    figures.textContent = (isLeague ? leagueFigures(page) : figuresOf(page)).join(" · ");
    const canFollow = page.state === "running" && !room.hasJoined(which().game);
    const rows = page.standings.map(({ place, name, stack, prize, score, hands }) => {
      const player = el("bdi", {}, name);
      const link = button("", () => problem.attempt(() => follow(name)), "link");
      if (canFollow && stack) link.append(player);
      const result = isLeague
        ? [chips(score), chips(hands)]
        : [stack ? chips(stack) : "out", prize ? chips(prize) : ""];
      const cells = [place ? chips(place) : "–", link.firstChild ? link : player, ...result];
      return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
    });
    fill(body, ...rows);
    higher.disabled = offset === 0;
    lower.disabled = offset + PAGE_SIZE >= page.total;
    pages.hidden = page.total <= PAGE_SIZE;
  }

  element.ontoggle = () => turnTo(offset);
  return element;
}

/** @param {Standings} page */
function figuresOf(page) {
  const figures = [`Pool ${chips(page.pool)}`, `${chips(page.places_paid)} paid`];
  if (page.place) figures.unshift(`You are ${ordinal(page.place)}`);
  if (page.next_level_seconds === null) return figures;
  return [
    ...figures,
    `${chips(page.players_left)} of ${chips(page.total)} left`,
    `stacks ${chips(page.smallest_stack)} to ${chips(page.largest_stack)}`,
    `average ${chips(page.average_stack)}`,
    `level ${page.level}, next in ${clockTime(page.next_level_seconds)}`,
    ...(page.break_seconds === null ? [] : [`break ends in ${clockTime(page.break_seconds)}`]),
  ];
}

/** @param {Standings} page */
function leagueFigures({ own, seconds_left }) {
  const place = own?.place ? `You are ${ordinal(own.place)}` : "You are not ranked";
  return [
    ...(own ? [place, `score ${chips(own.score)} in ${chips(own.hands)} hands`] : []),
    ...(seconds_left ? [`ends in ${clockTime(seconds_left)}`] : []),
  ];
}

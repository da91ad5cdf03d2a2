/** A home game's guests, their requests, and what the host can do about each. */
/** @import {Game, Info, Request, Standings} from "../protocol.js" */
/** @import {Answer} from "../state/queries.js" */
import { h } from "../lib/dom.js";
import { chips, parseChips, signed } from "../lib/format.js";
import { confirmed } from "../lib/typing.js";
import { isInPlay } from "../state/offers.js";
import { room } from "../state/room.js";
import { direct } from "./host-controls.js";
import { REFRESH_MS } from "./standings.js";
import { attempt, bound, button, local, playerName, problem } from "./widgets.js";

/** The oldest request at each game that the player hosts, or manages from its table, as a banner. */
export function requestBanners() {
  const managed = room.tables.all.flatMap(({ game, result }) =>
    !result && room.canDirect(game) ? game : [],
  );
  const ids = new Set([...(room.me?.hosting ?? []), ...managed]);
  const games = [...ids].flatMap((id) => room.info(id).data?.runs ?? []);
  return games.flatMap((game) => {
    const { putOff } = local(`put off ${game.id}`, { putOff: new Set() });
    const names = (game.requests ?? []).map(({ name }) => name);
    for (const name of putOff) if (!names.includes(name)) putOff.delete(name);
    const [request, ...others] = (game.requests ?? []).filter(({ name }) => !putOff.has(name));
    if (!request) return [];
    const where = games.length > 1 && ` at ${game.title}`;
    const more = others.length > 0 && h("small.muted", {}, ` ${others.length} more waiting.`);
    return h(
      "p.banner.request",
      { key: `${game.id} ${request.name}` },
      h("span", {}, playerName(request.name), ` ${wishOf(request)}`, where, ".", more),
      answerButtons(game.id, request),
      button("✕", () => putOff.add(request.name), { class: "link", "aria-label": "Answer later" }),
    );
  });
}

/** @param {Request} request */
const wishOf = ({ kind, chips: amount }) =>
  `asks for ${kind === "seat" ? "a seat, with" : "a top-up of"} ${chips(amount)}`;

/**
 * @param {string} game
 * @param {Request} request
 */
function answerButtons(game, { name: player }) {
  const state = local(`request ${game}`, {});
  const answer = (/** @type {string} */ cmd) =>
    attempt(state, () =>
      direct(game, cmd, { player }).catch(({ message }) => room.announce(message)),
    );
  return h(
    "span.row",
    {},
    button("Deny", answer("deny"), { "aria-label": `Deny ${player}` }),
    button("Approve", answer("approve"), { class: "primary", "aria-label": `Approve ${player}` }),
  );
}

/**
 * @param {Info} info
 * @param {Game} game
 */
export function guestList(info, game) {
  const state = local(`guests ${game.id}`, { chosen: "", chips: "", sent: 0 });
  const isHost = info.can_direct;
  const rows = info.members.map((name) => {
    const isChosen = isHost && name === state.chosen;
    const choose = () =>
      Object.assign(state, { chosen: isChosen ? "" : name, chips: "", sent: 0, problem: "" });
    const request = game.requests?.find((each) => each.name === name);
    return h(
      "li.stack-of",
      { key: name },
      h(
        "div.row.spread",
        {},
        h(
          "span",
          {},
          playerName(name),
          " ",
          name === info.host && h("span.badge", {}, "Host"),
          !info.connected.includes(name) && h("span.badge", {}, "Offline"),
          request && h("small.muted", {}, wishOf(request)),
        ),
        isHost &&
          (name !== info.host || game.own_chips) &&
          button("Manage", choose, { "aria-label": `Manage ${name}`, "aria-expanded": isChosen }),
      ),
      isChosen && [
        request && answerButtons(game.id, request),
        game.own_chips && correctionForm(game, name, state),
        name !== info.host && memberButtons(info, game, name, state),
        problem(state.problem),
      ],
    );
  });
  return h("ul.members", { "aria-label": "Guests" }, rows);
}

/**
 * @param {Game} game
 * @param {string} player
 * @param {{chips: string, sent: number, problem?: string}} state
 */
function correctionForm({ id }, player, state) {
  /** @type {Answer<Standings>} */
  const { data } = room.queries.get(`seated ${id}`, { cmd: "standings", game: id }, REFRESH_MS);
  const seated = data?.standings.find(({ name, npc }) => name === player && !npc);
  if (!seated) return null;
  // A phone's number pad has no minus, so each direction has a button.
  const correct = (/** @type {number} */ sign) =>
    attempt(state, async () => {
      const amount = sign * parseChips(state.chips);
      await direct(id, "correct", { player, chips: amount });
      Object.assign(state, { chips: "", sent: amount });
    });
  return h(
    "div.stack-of",
    {},
    h(
      "p.hint",
      { role: "status" },
      state.sent
        ? `Corrected by ${signed(state.sent)}, as soon as they are not in a hand.`
        : `Correct their stack of ${chips(seated.stack)}:`,
    ),
    h(
      "div.row",
      {},
      h("input", {
        ...bound(state, "chips"),
        inputmode: "decimal",
        placeholder: "Chips",
        "aria-label": "Chips to correct by",
      }),
      button("Add", correct(1)),
      button("Take off", correct(-1)),
    ),
  );
}

/**
 * @param {Info} info
 * @param {Game} game
 * @param {string} player
 * @param {{problem?: string}} state
 */
function memberButtons({ club }, game, player, state) {
  async function handOver() {
    if (confirmed(`Make ${player} the host? Only they can hand it back.`))
      await direct(game.id, "handover", { player });
  }
  async function remove() {
    if (confirmed(`Remove ${player}? ${await lossOf(game, player)}They cannot come back.`))
      await direct(game.id, "remove", { player });
  }
  return h(
    "div.row",
    {},
    !club && button("Make host", attempt(state, handOver)),
    player !== room.me?.name && button("Remove", attempt(state, remove), { class: "danger" }),
  );
}

/**
 * Say what removing a player would do to their chips, if they have any in the game.
 * @param {Game} game
 * @param {string} player
 */
async function lossOf({ id, run, kind }, player) {
  /** @type {Standings} */
  const page = await room.send({ cmd: "standings", game: id, run, search: player, limit: 100 });
  const row = page.standings.find(({ name, npc }) => name === player && !npc);
  if (!row?.stack) return "";
  if (kind === "cash") return "Their stack is cashed out. ";
  return isInPlay(page)
    ? `They forfeit their stack of ${chips(row.stack)}, and get no refund. `
    : "Their entry is refunded. ";
}

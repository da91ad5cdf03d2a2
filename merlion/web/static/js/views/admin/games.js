/** The admin page's sections about games: the listed ones, a new one, and the private ones. */
/** @import {ClubSize, Game, Home, Settings} from "../../protocol.js" */
import { LISTED_PRESETS } from "../../hosting/presets.js";
import { h } from "../../lib/dom.js";
import { count, gameTitle, kindName } from "../../lib/format.js";
import { go, href } from "../../lib/router.js";
import { ticking } from "../../lib/ticking.js";
import { room } from "../../state/room.js";
import { runNumber } from "../../state/runs.js";
import { isSingleTable, runOf, whenOf } from "../game-card.js";
import { hostForm } from "../host-form.js";
import { backButton, formPage, presetDraft } from "../host.js";
import {
  detail,
  forgetLocal,
  local,
  managedRow,
  panel,
  playerName,
  problem,
  rowList,
} from "../widgets.js";
import { answerTo, commandButton, operate } from "./commands.js";

const MAX_ID_LENGTH = 32;

export function gamesSection() {
  const state = local("admin games", { chosen: "" });
  const rows = room.games.map((game) => {
    const { id, run, kind, players } = game;
    const name = game.title + (isSingleTable(game) ? "" : runNumber(runOf(game)));
    const about = [
      h("a", { href: href("game", id, run) }, name),
      detail(`${kindName(kind)} · ${gameTitle(game)} · ${count(players, "player")}`),
      h(
        "small.when",
        {},
        ticking(() => whenOf(game)),
      ),
    ];
    return managedRow(state, { name, key: `${id}:${run}` }, about, () =>
      controls(state, game, name),
    );
  });
  return [
    h("div.row", {}, h("a.button.primary", { href: href("admin", "create") }, "Create a game")),
    panel("The room's games", rowList("Games", rows, "There are none.")),
  ];
}

/**
 * @param {{problem?: string}} state
 * @param {Game} game
 * @param {string} name
 */
function controls(state, game, name) {
  const { id, kind, title, state: stage } = game;
  const command = (/** @type {string} */ cmd) => () => ({ cmd, ...runOf(game) });
  const isOver = stage === "finished" || stage === "cancelled";
  const label = { running: "Pause", paused: "Go on" }[stage] ?? "Start now";
  const ending = isSingleTable(game)
    ? "Its hand is finished, and the stacks are returned."
    : "All its runs are cancelled, and their entries refunded.";
  return h(
    "div.row.wrap",
    {},
    !isOver && commandButton(state, label, command(stage === "running" ? "pause" : "start")),
    !isOver &&
      !isSingleTable(game) &&
      commandButton(state, "Cancel", command("cancel"), {
        question: `Cancel ${name}? It ends with no result${kind === "tournament" ? ", and its entries are refunded" : ""}.`,
      }),
    kind !== "match" &&
      commandButton(state, "Close", () => ({ cmd: "close", game: id }), {
        question: `Close ${title}? ${ending} A game in the config comes back at the next reload.`,
      }),
  );
}

/**
 * Make an id that no listed game has.
 * @param {string} title
 * @param {string} kind This stands in for a title that has no letter or digit of ASCII.
 */
function idFrom(title, kind) {
  const words = title
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const stem = (words?.join("-") ?? kind).slice(0, MAX_ID_LENGTH - "-99".length);
  const taken = room.games.map(({ id }) => id.toLowerCase());
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}-${number}`;
  return id;
}

export function createPage() {
  const { draft, chooser } = presetDraft("create", "listed", LISTED_PRESETS);
  const { kind } = draft;
  /** @param {Settings} typed */
  async function send({ id, ...settings }) {
    await operate({
      cmd: "create",
      kind,
      game: id ?? idFrom(settings.title ?? "", kind),
      settings,
    });
    go("admin", "games");
    forgetLocal("create");
  }
  const extras = h("p.muted", {}, "It is listed for the whole room, and lasts until it is closed.");
  return formPage(
    "Create a game",
    backButton("admin", "games"),
    chooser,
    hostForm(draft, { kind, listed: true }, { label: "Create the game", send, extras }),
  );
}

export function privateSection() {
  const state = local("admin private", { chosen: "" });
  const disbanding = local("admin disband", {});
  /** @param {{games: Home[], clubs: ClubSize[]}} reply */
  function view({ games, clubs }) {
    const gameRows = games.map(({ game, title, kind, host, club }) => {
      const clubName = clubs.find((each) => each.club === club)?.name;
      const about = [
        playerName(title),
        detail(
          `${kindName(kind)} · hosted by `,
          playerName(host),
          clubName && [" · ", playerName(clubName)],
        ),
      ];
      const command = (/** @type {string} */ cmd) => () => ({ cmd, game });
      return managedRow(state, { name: title, key: game }, about, () =>
        h(
          "div.row.wrap",
          {},
          commandButton(state, "Start or go on", command("start")),
          commandButton(state, "Pause", command("pause")),
          commandButton(state, "Close", command("close"), {
            question: `Close ${title}? It ends for all who are in it, and its chips are returned.`,
          }),
        ),
      );
    });
    const clubRows = clubs.map(({ club, name, owners, members }) =>
      h(
        "li.row.spread",
        { key: club },
        h(
          "div",
          {},
          playerName(name),
          detail(`${count(members, "member")} · owned by `, playerName(owners.join(", "))),
        ),
        commandButton(disbanding, "Disband", () => ({ cmd: "closeclub", club }), {
          subject: name,
          question: `Disband ${name}? That closes its games, and deletes its seasons for good.`,
        }),
      ),
    );
    return [
      panel("Home games", rowList("Home games", gameRows, "None is open.")),
      panel("Clubs", rowList("Clubs", clubRows, "There are none."), problem(disbanding.problem)),
    ];
  }
  return answerTo({ cmd: "private" }, view);
}

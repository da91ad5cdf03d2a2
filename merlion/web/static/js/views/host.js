/** The pages that host a game and that edit one. */
/** @import {Preset} from "../hosting/presets.js" */
/** @import {Use} from "../hosting/fields.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {ClubRow, Settings} from "../protocol.js" */
import { Draft } from "../hosting/draft.js";
import { PRESETS } from "../hosting/presets.js";
import { h } from "../lib/dom.js";
import { go, href } from "../lib/router.js";
import { room } from "../state/room.js";
import { titleOf } from "../state/runs.js";
import { gamePage } from "./game.js";
import { hostForm } from "./host-form.js";
import { attempt, button, checkbox, detail, forgetLocal, local, problem } from "./widgets.js";

/** A new preset keeps these, which are about the group and not the kind of evening. */
const KEPT_KEYS = ["title", "variant", "seats", "npcs"];

/**
 * A new game's draft, and the buttons that start it again from a preset.
 * @param {string} key Under which the draft is kept.
 * @param {Use} use
 */
export function presetDraft(key, use, presets = PRESETS) {
  const draftOf = (/** @type {Preset} */ { kind, settings }) => new Draft(kind, settings, use);
  const state = local(key, { preset: presets[0], draft: draftOf(presets[0]) });
  const { draft } = state;

  /** @param {Preset} preset */
  function choose(preset) {
    Object.assign(state, { preset, draft: draftOf(preset) });
    const { typed } = state.draft;
    for (const kept of KEPT_KEYS) if (kept in draft.typed) typed[kept] ??= draft.typed[kept];
  }

  const buttons = presets.map((preset) =>
    button([h("b", {}, preset.name), h("small", {}, preset.about)], () => choose(preset), {
      "aria-pressed": preset === state.preset,
    }),
  );
  return { draft, chooser: h("div.presets", { role: "group", "aria-label": "Presets" }, buttons) };
}

/**
 * @param {Child} title
 * @param {Child} corner A button beside the title.
 * @param {Child[]} children
 */
export const formPage = (title, corner, ...children) =>
  h("div.page.hosting", {}, h("div.row.spread", {}, h("h1", {}, title), corner), ...children);

/** @param {string[]} parts Of the address to go back to. */
export const backButton = (...parts) => h("a.button", { href: href(...parts) }, "Back");

/** @param {ClubRow} [club] The one whose game it is to be. */
export function hostPage(club) {
  const state = local("host", { isEntering: true });
  const { draft, chooser } = presetDraft(`host ${club?.club}`, "home");
  const { kind } = draft;
  const subject = { kind, club: club?.club };

  /** @param {Settings} settings */
  async function send(settings) {
    const { game, run } = await room.send({ cmd: "host", ...subject, settings });
    // The game exists even if its host cannot pay to play in it.
    if (kind === "tournament" && state.isEntering)
      await room.tables.join({ game, run }).catch((refusal) => room.announce(refusal.message));
    await showNewGame(game);
  }

  const extras =
    kind === "tournament" &&
    checkbox("Enter it myself", state.isEntering, () => (state.isEntering = !state.isEntering));
  return formPage(
    ["Host a game", club && detail(club.name)],
    club ? backButton("club", club.club) : hostAgainButton(),
    chooser,
    hostForm(draft, subject, { label: "Create the game", send, extras }),
  );
}

/** A button that repeats the player's last game, if they have hosted one. */
export function hostAgainButton() {
  if (!room.homes().data?.can_host_again) return null;
  const state = local("host again", {});
  const hostAgain = async () => showNewGame((await room.send({ cmd: "host", again: true })).game);
  return h(
    "div.host-again",
    {},
    button("Host again", attempt(state, hostAgain), { title: "With your last game's settings" }),
    problem(state.problem),
  );
}

/** @param {string} game */
async function showNewGame(game) {
  await room.refresh();
  go("game", game);
}

/** @param {string} game */
export function editPage(game) {
  const info = room.me && room.info(game).data;
  if (!info || !Object.keys(info.settings).length) return gamePage(game, 0);
  const key = `edit ${game}`;
  const { draft } = local(key, { draft: new Draft(info.runs[0].kind) });
  draft.saved = info.settings;
  const table = room.tables.all.find((session) => session.game === game && !session.result);
  const back = table ? href("table", game, table.run) : href("game", game);

  /** @param {Settings} settings */
  async function send(settings) {
    if (!Object.keys(settings).length) throw new Error("You have changed nothing yet.");
    await room.send({ cmd: "edit", game, settings });
    await room.refresh();
    forgetLocal(key);
    location.hash = back;
  }

  const note =
    draft.kind === "cash"
      ? "The table changes when its hand ends."
      : "A new entry or bounty refunds everyone who has entered, and they must enter again.";
  return formPage(
    `Edit ${titleOf(game)}`,
    h("a.button", { href: back, onclick: () => forgetLocal(key) }, "Back"),
    hostForm(draft, { game }, { label: "Save the changes", send, extras: h("p.muted", {}, note) }),
  );
}

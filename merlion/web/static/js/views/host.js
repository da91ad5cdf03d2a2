/** The pages that host a game and that edit one. */
/** @import {Preset} from "../hosting/presets.js" */
/** @import {Settings} from "../protocol.js" */
import { Draft } from "../hosting/draft.js";
import { PRESETS } from "../hosting/presets.js";
import { h } from "../lib/dom.js";
import { go, href } from "../lib/router.js";
import { room } from "../state/room.js";
import { titleOf } from "../state/runs.js";
import { gamePage } from "./game.js";
import { hostForm } from "./host-form.js";
import { attempt, button, checkbox, forgetLocal, local, problem } from "./widgets.js";

/** A new preset keeps these, which are about the group and not the kind of evening. */
const KEPT_KEYS = ["title", "variant", "seats", "npcs"];

export function hostPage() {
  const [first] = PRESETS;
  const state = local("host", {
    preset: first,
    draft: new Draft(first.kind, first.settings),
    isEntering: true,
  });
  const { draft } = state;
  const { kind } = draft;

  /** @param {Preset} preset */
  function choose(preset) {
    Object.assign(state, { preset, draft: new Draft(preset.kind, preset.settings) });
    for (const key of KEPT_KEYS) if (key in draft.typed) state.draft.typed[key] = draft.typed[key];
  }

  /** @param {Settings} settings */
  async function send(settings) {
    const { game, run } = await room.send({ cmd: "host", kind, settings });
    // The game exists even if its host cannot pay to play in it.
    if (kind === "tournament" && state.isEntering)
      await room.tables.join({ game, run }).catch((refusal) => room.announce(refusal.message));
    await showNewGame(game);
  }

  const presets = PRESETS.map((preset) =>
    button([h("b", {}, preset.name), h("small", {}, preset.about)], () => choose(preset), {
      "aria-pressed": preset === state.preset,
    }),
  );
  const extras =
    kind === "tournament" &&
    checkbox("Enter it myself", state.isEntering, () => (state.isEntering = !state.isEntering));
  return h(
    "div.page.hosting",
    {},
    h("div.row.spread", {}, h("h1", {}, "Host a game"), hostAgainButton()),
    h("div.presets", { role: "group", "aria-label": "Presets" }, presets),
    hostForm(draft, { kind }, { label: "Create the game", send, extras }),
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
  const info = room.isHosting(game) && room.info(game).data;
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
  return h(
    "div.page.hosting",
    {},
    h(
      "div.row.spread",
      {},
      h("h1", {}, `Edit ${titleOf(game)}`),
      h("a.button", { href: back, onclick: () => forgetLocal(key) }, "Back"),
    ),
    hostForm(draft, { game }, { label: "Save the changes", send, extras: h("p.muted", {}, note) }),
  );
}

/** The admin page's sections about players: who is on, the accounts, and bans and mutes. */
/** @import {Account, Sanction, Visitor} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { chips, count, localTime, parseChips } from "../../lib/format.js";
import { hasPassed } from "../../lib/redraw.js";
import { room } from "../../state/room.js";
import { titleOf } from "../../state/runs.js";
import {
  attempt,
  badge,
  bound,
  button,
  detail,
  field,
  local,
  managedRow,
  panel,
  playerName,
  problem,
  rowList,
} from "../widgets.js";
import { answerTo, commandButton, operate } from "./commands.js";

/** A search waits for a pause in the typing, to stay within the room's limit on commands. */
const SETTLE_MS = 300;

/** @typedef {{chosen: string, problem?: string}} ListState */

/**
 * @param {string} label
 * @returns The box, and the text to search for.
 */
function searchBox(label) {
  const state = local(label, { text: "", settled: "", typedAt: 0 });
  if (hasPassed(state.typedAt + SETTLE_MS)) state.settled = state.text.trim();
  const typing = bound(state, "text", () => (state.typedAt = performance.now()));
  const box = h("input", { ...typing, type: "search", "aria-label": label, placeholder: label });
  return { box, search: state.settled || undefined };
}

/**
 * @param {number} found
 * @param {unknown[]} rows
 */
const overflowNote = (found, { length }) =>
  found > length &&
  h("p.hint", {}, `These are ${chips(length)} of ${chips(found)}. Search for the rest.`);

/** @param {string} player What has been typed into one player's controls. */
const typedFor = (player) =>
  local(`admin player ${player}`, { reason: "", minutes: "", chips: "", password: "" });

/**
 * @param {Record<string, any>} typed
 * @param {string} key
 * @param {string} label
 */
const textBox = (typed, key, label) =>
  h("input", {
    ...bound(typed, key),
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
  });

/** @param {string} address */
const addressWarning = (address) =>
  `Ban the address ${address}? Nobody can connect from it then, not even an admin, and that may be you.`;

/**
 * @param {ListState} state
 * @param {{name: string, muted: boolean, banned?: boolean}} who
 */
function sanctionControls(state, { name: player, muted, banned }, { canKick = false } = {}) {
  const typed = typedFor(player);
  const command = (/** @type {string} */ cmd) => () => ({ cmd, player });
  const withReason = (/** @type {string} */ cmd) => () => ({
    cmd,
    player,
    reason: typed.reason.trim() || undefined,
  });
  const mute = () => ({
    cmd: "mute",
    player,
    minutes: typed.minutes.trim() ? parseChips(typed.minutes) : undefined,
  });
  const question = `Ban ${player}? They are taken out of every game, and cannot sign in until you lift it.`;
  const muting = muted
    ? [commandButton(state, "Unmute", command("unmute"))]
    : [textBox(typed, "minutes", "Minutes (optional)"), commandButton(state, "Mute", mute)];
  const banning = banned
    ? [commandButton(state, "Lift the ban", command("unban"))]
    : [
        textBox(typed, "reason", "Reason (optional)"),
        canKick && commandButton(state, "Kick", withReason("kick")),
        commandButton(state, "Ban", withReason("ban"), { question }),
      ];
  return player === room.me?.name ? [] : [h("div.row", {}, muting), h("div.row", {}, banning)];
}

export function onlineSection() {
  const state = local("admin online", { chosen: "" });
  const { box, search } = searchBox("Search names and addresses");
  /**
   * @param {Visitor} visitor
   * @param {number} index
   */
  function row({ name, address, games, muted }, index) {
    const about = [
      name ? playerName(name) : h("i", {}, "Not signed in"),
      muted && badge("Muted"),
      detail([address, ...games.map(titleOf)].join(" · ")),
    ];
    const banAddress = commandButton(
      state,
      "Ban the address",
      () => ({ cmd: "ban", player: address }),
      {
        question: addressWarning(address),
      },
    );
    const controls = () => [
      ...(name ? sanctionControls(state, { name, muted }, { canKick: true }) : []),
      /[.:]/.test(address) && h("div.row", {}, banAddress),
    ];
    const key = name ?? `${address} ${index}`;
    return managedRow(
      state,
      { name: name ?? address, key },
      about,
      name !== room.me?.name && controls,
    );
  }
  /** @param {{connections: number, found: number, visitors: Visitor[]}} crowd */
  const view = ({ connections, found, visitors }) => [
    h("p.muted", {}, count(connections, "connection")),
    rowList("Who is on", visitors.map(row), "Nobody matches."),
    overflowNote(found, visitors),
  ];
  return panel("Who is on", box, answerTo({ cmd: "who", search }, view));
}

export function accountsSection() {
  const state = local("admin accounts", { chosen: "" });
  const { box, search } = searchBox("Search names");
  /** @param {Account} account */
  function row(account) {
    const { name, registered, admin, banned, muted } = account;
    const marks = Object.entries({
      Admin: admin,
      Guest: !registered,
      Banned: banned,
      Muted: muted,
    });
    const about = [
      playerName(name),
      ...marks.map(([mark, isSo]) => isSo && badge(mark)),
      detail(`${count(account.chips, "chip")} · signed in ${localTime(account.signed_in_at)}`),
    ];
    return managedRow(state, { name }, about, () => [
      chipControls(state, name),
      ...sanctionControls(state, account),
      !admin && resetControls(state, name),
    ]);
  }
  /** @param {{found: number, accounts: Account[]}} page */
  const view = ({ found, accounts }) => [
    rowList("Accounts", accounts.map(row), "Nobody matches."),
    overflowNote(found, accounts),
  ];
  return panel("Accounts", box, answerTo({ cmd: "accounts", search }, view));
}

/**
 * @param {ListState} state
 * @param {string} player
 */
function chipControls(state, player) {
  const typed = typedFor(player);
  const move = (/** @type {string} */ cmd) =>
    attempt(state, async () => {
      await operate({ cmd, player, chips: parseChips(typed.chips) });
      typed.chips = "";
    });
  return h(
    "div.row",
    {},
    textBox(typed, "chips", "Chips"),
    button("Grant", move("grant")),
    button("Take", move("take")),
  );
}

/**
 * @param {ListState} state
 * @param {string} player
 */
function resetControls(state, player) {
  const typed = typedFor(player);
  async function reset() {
    const question = `Reset the password of ${player}? They are signed out everywhere, and need the one that you get.`;
    typed.password =
      (await operate({ cmd: "reset", player }, question))?.password ?? typed.password;
  }
  return h(
    "div.row.wrap",
    {},
    button("Reset the password", attempt(state, reset), { class: "danger" }),
    typed.password &&
      h("p", { role: "status" }, "Give them this. It works once: ", h("code", {}, typed.password)),
  );
}

export function bansSection() {
  const state = local("admin bans", {});
  /** @param {Sanction} sanction */
  const row = ({ kind, target, until }) =>
    h(
      "li.row.spread",
      { key: `${kind} ${target}` },
      h(
        "div",
        {},
        playerName(target),
        detail(kind === "ban" ? "Banned" : "Muted", until && ` until ${localTime(until)}`),
      ),
      commandButton(state, "Lift", () => ({ cmd: `un${kind}`, player: target }), {
        subject: `the ${kind} on ${target}`,
      }),
    );
  /** @param {{sanctions: Sanction[]}} list */
  const view = ({ sanctions }) =>
    rowList("Bans and mutes", sanctions.map(row), "Nobody is banned or muted.");
  return [
    panel("Bans and mutes", answerTo({ cmd: "bans" }, view), problem(state.problem)),
    addressPanel(),
  ];
}

function addressPanel() {
  const state = local("ban address", { address: "" });
  async function ban() {
    const player = state.address.trim();
    // The room would take anything else as a player's name.
    if (!/^[\d.]+$|:/.test(player)) throw new Error("Type an IP address, such as 192.0.2.7.");
    if (await operate({ cmd: "ban", player }, addressWarning(player))) state.address = "";
  }
  return panel(
    "Ban an address",
    h("p.muted", {}, "A banned guest can take a new name, but not from a banned address."),
    h(
      "form.row",
      { onsubmit: attempt(state, ban) },
      field("IP address", h("input", { ...bound(state, "address"), required: true })),
      h("button.danger", {}, "Ban"),
    ),
    problem(state.problem),
  );
}

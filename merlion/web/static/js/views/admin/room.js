/** The admin page's sections about the whole room: its health, its upkeep and its log. */
/** @import {Act, Health} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { chips, duration, localTime } from "../../lib/format.js";
import { room } from "../../state/room.js";
import {
  attempt,
  bound,
  button,
  detail,
  figures,
  local,
  panel,
  playerName,
  problem,
  rowList,
} from "../widgets.js";
import { answerTo, commandButton, operate } from "./commands.js";

const ACTS_AT_FIRST = 30;
const MOST_ACTS = 100;
/** @type {Record<string, string>} */
const STATUSES = {
  ok: "Dealing",
  storage: "The database is failing",
  closing: "Stopping",
  draining: "Draining",
  backplane: "Redis is out of reach",
};

export function roomSection() {
  return [
    answerTo({ cmd: "health" }, healthFigures),
    broadcastPanel(),
    configPanel(),
    nodesPanel(),
  ];
}

/** @param {Health} health */
function healthFigures(health) {
  const { status, open_seconds: seconds } = health;
  return figures(
    ["Status", h("span", { class: status === "ok" ? "gain" : "loss" }, STATUSES[status] ?? status)],
    ["Open for", duration(seconds < 60 ? seconds : seconds - (seconds % 60))],
    ["Connections", chips(health.connections)],
    ["Hands in play", chips(health.hands_in_play)],
    ["Hands since opening", chips(health.hands)],
    ["Home games", chips(health.home_games)],
    ["Clubs", chips(health.clubs)],
    ["Version", health.version],
  );
}

function broadcastPanel() {
  const state = local("broadcast", { text: "" });
  async function send() {
    // The admin hears the broadcast itself, so its reply needs no banner.
    await room.send({ cmd: "broadcast", text: state.text });
    state.text = "";
  }
  const label = "A message for everyone";
  return panel(
    "Broadcast",
    h(
      "form.row",
      { onsubmit: attempt(state, send) },
      h("input", {
        ...bound(state, "text"),
        "aria-label": label,
        placeholder: label,
        required: true,
      }),
      h("button", {}, "Send"),
    ),
    problem(state.problem),
  );
}

function configPanel() {
  const state = local("reload", {});
  return panel(
    "Config",
    h(
      "p.muted",
      {},
      "Edit the config file, and then reload it. If it has an error, nothing changes.",
    ),
    h(
      "div.row",
      {},
      button(
        "Reload the config",
        attempt(state, () => operate({ cmd: "reload" })),
      ),
    ),
    problem(state.problem),
  );
}

function nodesPanel() {
  const state = local("drain", {});
  const nodes = [...new Set(room.games.flatMap(({ node }) => node ?? []))].sort();
  const rows = nodes.map((node) =>
    h(
      "li.row.spread",
      { key: node },
      node,
      commandButton(state, "Drain", () => ({ cmd: "drain", node }), {
        subject: node,
        question: `Drain ${node}? Its games and players move to the other nodes, and it takes no more.`,
      }),
    ),
  );
  return (
    rows.length > 0 && panel("Nodes with games", rowList("Nodes", rows, ""), problem(state.problem))
  );
}

export function logSection() {
  const state = local("log", { limit: ACTS_AT_FIRST });
  /** @param {{acts: Act[]}} log */
  function view({ acts }) {
    const rows = acts.map(({ time, operator, act }) =>
      h("li", {}, playerName(act), detail(`${localTime(time)} · `, playerName(operator))),
    );
    return [
      rowList("Log", rows, "Nothing has been done yet."),
      acts.length === ACTS_AT_FIRST &&
        state.limit < MOST_ACTS &&
        button("Show older actions", () => (state.limit = MOST_ACTS)),
    ];
  }
  return panel("The operators' actions", answerTo({ cmd: "log", limit: state.limit }, view));
}

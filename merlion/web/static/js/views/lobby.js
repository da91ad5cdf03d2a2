import { h } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { room } from "../state/room.js";
import { usualBuyIn } from "./buy-in.js";
import { cardRow } from "./cards.js";
import { enter, runOf } from "./game-card.js";
import { gameList } from "./game-list.js";
import { hostAgainButton } from "./host.js";
import { codeForm } from "./invitation.js";
import { isLoggingIn, signInForm } from "./sign-in.js";

export function lobbyPage() {
  const wasLoggingIn = !room.me && isLoggingIn();
  return h(
    "div.page.lobby",
    { class: room.me && "signed-in" },
    h(
      "div.hero",
      {},
      h(
        "div",
        {},
        h(
          "div.welcome",
          {},
          h("h1", {}, room.me ? "Ready for a hand?" : "Pull up a chair"),
          !room.me && h("p.muted", {}, "Poker for play money, with nothing to install."),
          signInForm("Play now", () => wasLoggingIn || playNow()),
        ),
        h("div.fan", { "aria-hidden": true }, cardRow(["As", "Kh"])),
      ),
      friends(),
    ),
    gameList(),
  );
}

/** The first game that will deal soon: a cash table with opponents, or else a run on demand. */
async function playNow() {
  const { chips = 0, registered = false } = room.me ?? {};
  const open = room.games.filter((game) => registered || !game.registered_only);
  const cash = open.filter(
    (game) =>
      game.kind === "cash" &&
      (room.hasJoined(runOf(game)) || game.own_chips || game.buy_in[0] <= chips),
  );
  const choice =
    cash.find((game) => game.players && !game.waiting) ??
    open.find((game) => game.kind === "fastfold" && game.state === "running") ??
    open.find((game) => game.start === "on-demand" && game.state === "registering") ??
    cash[0];
  if (!choice) throw new Error("No game is ready to deal. Pick one below, or host your own.");
  if (choice.kind !== "cash") return enter(choice);
  // Someone who has just left with more than the most must bring it back, and so is asked.
  await enter(choice, usualBuyIn(choice)).catch(() => enter(choice));
}

function friends() {
  return h(
    "section.panel.friends",
    {},
    h("h2", {}, "Play with friends"),
    !room.me && h("p.muted", {}, "A private table or tournament, shared by a link."),
    h("div.row", {}, h("a.button", { href: href("host") }, "Host a game"), hostAgainButton()),
    codeForm("Invite code", "Find"),
  );
}

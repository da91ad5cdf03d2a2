/** The Clubs page lists the player's clubs, and founds or joins another. */
import { OWN_TIME_ZONE } from "../../hosting/presets.js";
import { h } from "../../lib/dom.js";
import { go, href } from "../../lib/router.js";
import { changeClub, ownClubs } from "../../state/clubs.js";
import { room } from "../../state/room.js";
import { invitationForm } from "../invitation.js";
import { signInForm } from "../sign-in.js";
import {
  attempt,
  badge,
  bound,
  field,
  forgetLocal,
  local,
  panel,
  playerName,
  problem,
  rowList,
} from "../widgets.js";
import { ROLE_NAMES } from "./members.js";
import { timeZoneField } from "./settings.js";

export function clubsPage() {
  const { data, error } = ownClubs();
  const rows = (data?.clubs ?? []).map(({ club, name, role }) =>
    h(
      "li.row.spread",
      { key: club },
      h("a", { href: href("club", club) }, playerName(name)),
      badge(ROLE_NAMES[role]),
    ),
  );
  return h(
    "div.page.narrow.entry",
    {},
    h("h1", {}, "Clubs"),
    h("p.muted", {}, "A club has its own members, regular games and a leaderboard."),
    problem(error?.message),
    data && panel("Your clubs", rowList("Your clubs", rows, "You are in no club yet.")),
    panel("Join a club", invitationForm()),
    panel("Found a club", room.me?.registered ? foundingForm() : registration()),
  );
}

function registration() {
  const why = room.me
    ? "A club's owner needs an account. Set a password, and you keep your name and chips."
    : "A club's owner needs an account.";
  return [
    h("p.muted", {}, why),
    signInForm("Register", () => {}, { password: "required", takesFocus: false }),
  ];
}

function foundingForm() {
  const state = local("found", { name: "", timezone: OWN_TIME_ZONE });
  async function found() {
    const club = await room.send({ cmd: "found", name: state.name });
    // The club exists even if the room does not know the zone.
    await changeClub(club, "clubset", { timezone: state.timezone }).catch(() =>
      room.announce("The club's time zone is UTC for now. Choose another under its Settings."),
    );
    forgetLocal("found");
    go("club", club.club);
  }
  return h(
    "form.stack-of",
    { onsubmit: attempt(state, found) },
    field("Club name", h("input", { ...bound(state, "name"), required: true })),
    timeZoneField(state.timezone, (zone) => (state.timezone = zone)),
    h("button.primary", {}, "Found the club"),
    problem(state.problem),
  );
}

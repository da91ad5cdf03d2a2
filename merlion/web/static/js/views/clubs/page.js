/** A club's page, which shows the section that its address names. */
/** @import {ClubRow} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { go, href } from "../../lib/router.js";
import {
  changeClub,
  clubInfo,
  isManager,
  isMember,
  ownClubs,
  requestsTo,
} from "../../state/clubs.js";
import { room } from "../../state/room.js";
import { hostPage } from "../host.js";
import { entryPage, logInForm } from "../invitation.js";
import { attempt, button, local, playerName, problem, sectionLinks } from "../widgets.js";
import { gamesSection } from "./games.js";
import { membersSection, ROLE_NAMES } from "./members.js";
import { schedulePage } from "./schedule.js";
import { seasonSection } from "./season.js";
import { settingsSection } from "./settings.js";

const SECTIONS = {
  "": gamesSection,
  season: seasonSection,
  members: membersSection,
  settings: settingsSection,
};

/**
 * @param {string} id
 * @param {string} section
 */
export function clubPage(id, section) {
  if (!room.me) return entryPage("Log in to see this club", logInForm());
  const own = ownClubs().data?.clubs.find(({ club }) => club === id);
  if (own?.role === "pending") return waitingPage(own);
  const { data: club, error } = clubInfo(id);
  if (!club) return error ? missingPage(error) : entryPage("Looking…");
  if (isManager(club) && section === "host") return hostPage(club);
  if (isManager(club) && section === "schedule") return schedulePage(club);

  const shown = /** @type {keyof typeof SECTIONS} */ (
    Object.hasOwn(SECTIONS, section) ? section : ""
  );
  const requests = requestsTo(club);
  const titles = {
    "": "Games",
    season: "Season",
    members: ["Members", requests > 0 && h("span.badge.live", {}, `${requests} new`)],
    settings: "Settings",
  };
  const size = count(club.members.filter(isMember).length, "member");
  return h(
    "div.page.sectioned",
    {},
    h(
      "div.game-head",
      {},
      h("h1", {}, playerName(club.name)),
      h("p.muted", {}, `${size} · Your role: ${ROLE_NAMES[club.role].toLowerCase()}`),
    ),
    sectionLinks("The club's pages", titles, shown, ["club", club.club]),
    SECTIONS[shown](club),
  );
}

/** @param {ClubRow} club */
function waitingPage(club) {
  const state = local("club request", {});
  const withdraw = () => changeClub(club, "resign").then(() => go("clubs"));
  return entryPage(
    playerName(club.name),
    h("p", {}, "You have asked to join. A manager must approve, and then the club opens here."),
    h("div.row", {}, button("Withdraw my request", attempt(state, withdraw))),
    problem(state.problem),
  );
}

/** @param {{code: string, message: string}} error */
function missingPage({ code, message }) {
  const why = "You are not a member, or it has been disbanded. To join a club, use its invitation.";
  return entryPage(
    "This club cannot be opened",
    problem(code === "not_found" ? why : message),
    h("a", { href: href("clubs") }, "Your clubs"),
  );
}

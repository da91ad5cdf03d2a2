/** The admin page, which shows the section that its address names. */
/** @import {Child} from "../../lib/dom.js" */
import { h } from "../../lib/dom.js";
import { href } from "../../lib/router.js";
import { room } from "../../state/room.js";
import { entryPage, logInForm } from "../invitation.js";
import { sectionLinks } from "../widgets.js";
import { createPage, gamesSection, privateSection } from "./games.js";
import { invitationsSection } from "./invitations.js";
import { accountsSection, bansSection, onlineSection } from "./players.js";
import { logSection, roomSection } from "./room.js";

/** @type {Record<string, [string, () => Child]>} */
const SECTIONS = {
  "": ["Room", roomSection],
  online: ["Online", onlineSection],
  accounts: ["Accounts", accountsSection],
  bans: ["Bans", bansSection],
  invitations: ["Invitations", invitationsSection],
  games: ["Games", gamesSection],
  private: ["Private", privateSection],
  log: ["Log", logSection],
};
const TITLES = Object.fromEntries(Object.entries(SECTIONS).map(([key, [title]]) => [key, title]));

/** @param {string} section */
export function adminPage(section) {
  if (!room.me) return entryPage("Log in as an admin", logInForm());
  if (!room.me.admin)
    return entryPage(
      "This page is for the room's admins",
      h("a", { href: href() }, "Go to the lobby"),
    );
  if (section === "create") return createPage();
  const shown = Object.hasOwn(SECTIONS, section) ? section : "";
  return h(
    "div.page.sectioned.admin",
    {},
    h("h1", {}, "Admin"),
    sectionLinks("The admin's pages", TITLES, shown, ["admin"]),
    SECTIONS[shown][1](),
  );
}

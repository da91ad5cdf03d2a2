/** A club's members, the requests to join it, and its invitation. */
/** @import {Club, Member} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { href } from "../../lib/router.js";
import { confirmed } from "../../lib/typing.js";
import { changeClub, isManager, isMember } from "../../state/clubs.js";
import { room } from "../../state/room.js";
import { lookUp } from "../invitation.js";
import { inviteLink } from "../sharing.js";
import {
  attempt,
  badge,
  button,
  local,
  managedRow,
  panel,
  playerName,
  problem,
  rowList,
} from "../widgets.js";

export const ROLE_NAMES = {
  owner: "Owner",
  manager: "Manager",
  member: "Member",
  pending: "Waiting for approval",
  removed: "Removed",
};

/** @param {Club} club */
export function membersSection(club) {
  const state = local(`members ${club.club}`, { chosen: "" });
  const rows = club.members.filter(isMember).map((member) => {
    const { name, role, connected } = member;
    const mayManage = club.role === "owner" || (isManager(club) && role === "member");
    const about = [
      playerName(name),
      role !== "member" && badge(ROLE_NAMES[role]),
      connected && h("span.badge.live", {}, "Online"),
    ];
    return managedRow(state, { name }, about, mayManage && (() => controls(club, member, state)));
  });
  return h(
    "div.columns",
    {},
    h(
      "div",
      {},
      outsiders(club, "pending", "Requests"),
      panel("Members", rowList("Members", rows, "")),
      outsiders(club, "removed", "Removed or declined"),
    ),
    h("div", {}, invitationPanel(club)),
  );
}

/**
 * @param {Club} club
 * @param {Member} member
 * @param {{chosen: string, problem?: string}} state
 */
function controls(club, { name: player, role: present }, state) {
  const isSelf = player === room.me?.name;
  /** @param {string} role */
  async function give(role) {
    const question = isSelf
      ? "Step down? Only another owner can make you an owner again."
      : role === "owner" &&
        `Make ${player} an owner? They can then remove you, or disband the club.`;
    if (question && !confirmed(question)) return;
    await changeClub(club, "role", { player, role });
    state.chosen = "";
  }
  async function expel() {
    const warning =
      "They are put out of the club's games, and forfeit any tournament stack. A guest can come " +
      "back under a new name, unless you replace the invitation or approval is on.";
    if (!confirmed(`Remove ${player}? ${warning}`)) return;
    await changeClub(club, "expel", { player });
    state.chosen = "";
  }
  const roles = club.role === "owner" ? ["owner", "manager", "member"] : [];
  return h(
    "div.row.wrap",
    {},
    roles
      .filter((role) => role !== present)
      .map((role) =>
        button(
          `Make ${role}`,
          attempt(state, () => give(role)),
          { key: role },
        ),
      ),
    !isSelf && button("Remove", attempt(state, expel), { class: "danger" }),
  );
}

/**
 * Those who have asked to join, or who were removed. The room tells only managers of them.
 * @param {Club} club
 * @param {"pending" | "removed"} role
 * @param {string} title
 */
function outsiders(club, role, title) {
  const state = local(`${role} ${club.club}`, {});
  const rows = club.members
    .filter((member) => member.role === role)
    .map(({ name: player }) => {
      const answer = (/** @type {string} */ label, /** @type {string} */ cmd) =>
        button(
          label,
          attempt(state, () => {
            room.dismiss("club_request");
            return changeClub(club, cmd, { player });
          }),
          {
            "aria-label": `${label} ${player}`,
            class: role === "pending" && cmd === "admit" && "primary",
          },
        );
      const answers = [role === "pending" && answer("Decline", "expel"), answer("Admit", "admit")];
      return h(
        "li.row.spread",
        { key: player },
        playerName(player),
        h("span.row.fixed", {}, answers),
      );
    });
  return rows.length > 0 && panel(title, rowList(title, rows, ""), problem(state.problem));
}

/** @param {Club} club The room gives the invitation only to managers. */
export function invitationPanel(club) {
  if (!club.invitation) return null;
  const state = local(`reinvite ${club.club}`, {});
  const replace = () =>
    confirmed("Replace the invitation? The old link stops working. Members stay.") &&
    changeClub(club, "reinvite");
  const who = club.settings.approve
    ? "Whoever opens it waits for a manager to approve."
    : "Whoever opens it can join.";
  const newcomers =
    "It works only for people who have a name in this room. To let newcomers in with it, an " +
    "admin who manages the club must replace it.";
  const keepsOut = room.isByInvitation && lookUp(club.invitation).data?.admits_newcomers === false;
  return panel(
    "Invite members",
    inviteLink(href("invite", club.invitation), h("p.muted", {}, who)),
    keepsOut && h("p.warning", {}, newcomers),
    button("Replace the invitation", attempt(state, replace)),
    problem(state.problem),
  );
}

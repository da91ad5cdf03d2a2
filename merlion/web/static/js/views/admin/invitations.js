/** The admin page's section that makes, shows and withdraws invitations to the room. */
/** @import {RoomInvitation} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { count, localTime, parseChips } from "../../lib/format.js";
import { href } from "../../lib/router.js";
import { inviteLink } from "../sharing.js";
import {
  attempt,
  bound,
  detail,
  field,
  local,
  managedRow,
  panel,
  problem,
  rowList,
} from "../widgets.js";
import { answerTo, commandButton, operate } from "./commands.js";

export function invitationsSection() {
  const list = local("admin invitations", { chosen: "" });
  const form = local("admin invite", { uses: "1", days: "14" });
  async function invite() {
    const [uses, days] = [form.uses, form.days].map(parseChips);
    list.chosen = (await operate({ cmd: "invite", uses, days })).invitation.code;
  }
  /** @param {RoomInvitation} invitation */
  function row({ code, uses, expires_at }) {
    const about = [
      h("code", {}, code),
      detail(`${count(uses, "use")} left, until ${localTime(expires_at)}`),
    ];
    const withdraw = commandButton(
      list,
      "Withdraw",
      () => ({ cmd: "uninvite", invitation: code }),
      {
        question: "Withdraw this invitation? Its link stops working. Those who have used it stay.",
      },
    );
    const controls = () => inviteLink(href("invite", code), withdraw);
    return managedRow(list, { name: code, verb: "Show" }, about, controls);
  }
  const number = (/** @type {string} */ label, /** @type {string} */ key) =>
    field(label, h("input", { ...bound(form, key), inputmode: "numeric", size: 6 }));
  /** @param {{invitations: RoomInvitation[]}} open */
  const view = ({ invitations }) =>
    rowList("Open invitations", invitations.map(row), "There are none.");
  return [
    panel(
      "Invite people to the room",
      answerTo({ cmd: "health" }, signUpNote),
      h(
        "form.row",
        { onsubmit: attempt(form, invite) },
        number("New names", "uses"),
        number("Days", "days"),
        h("button.primary", {}, "Invite"),
      ),
      problem(form.problem),
    ),
    panel("Open invitations", answerTo({ cmd: "invitations" }, view)),
  ];
}

/** @param {{sign_up: string}} health */
const signUpNote = ({ sign_up }) =>
  h(
    "p.muted",
    {},
    sign_up === "invite"
      ? "A new name needs an invitation here."
      : [
          "Anyone can sign up here. To require an invitation, set ",
          h("code", {}, 'sign_up = "invite"'),
          " under [accounts] in the config, and reload it.",
        ],
  );

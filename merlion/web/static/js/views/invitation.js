/** The page to which an invitation leads, and the one that a stranger gets without one. */
/** @import {Child} from "../lib/dom.js" */
/** @import {Invited} from "../protocol.js" */
import { h } from "../lib/dom.js";
import { readInvite } from "../lib/links.js";
import { go, goInstead, href } from "../lib/router.js";
import { isMember, ownClubs } from "../state/clubs.js";
import { room } from "../state/room.js";
import { signInForm } from "./sign-in.js";
import {
  attempt,
  bound,
  button,
  forgetLocal,
  local,
  panel,
  playerName,
  problem,
} from "./widgets.js";

/** A home game's code is half as long. */
const INVITATION_LENGTH = 12;

/**
 * A box for a link or a code, which may be a game's, a club's or the room's.
 * @param {string} label
 * @param {string} verb
 * @param {"game" | "invite"} usualPage Where a code leads if its length does not say.
 */
export function codeForm(label, verb, usualPage = "game") {
  const state = local(`code ${usualPage}`, { code: "" });
  const open = (/** @type {Event} */ event) => {
    event.preventDefault();
    const { page: linked, code, run } = readInvite(state.code);
    if (!code) return;
    const isInvitation = code.replace(/[\s-]/g, "").length === INVITATION_LENGTH;
    const page = linked ?? (isInvitation && !room.kindOf(code) ? "invite" : usualPage);
    go(room.isStranger ? "invite" : page, code, ...(run ? [run] : []));
  };
  return h(
    "form.row.code-form",
    { onsubmit: open },
    h("input", {
      ...bound(state, "code"),
      "aria-label": label,
      placeholder: label,
      required: true,
      autocapitalize: "characters",
      autocomplete: "off",
    }),
    h("button", {}, verb),
  );
}

export const invitationForm = () => codeForm("Invitation link or code", "Open", "invite");

/**
 * A page that has little more than the sign-in form.
 * @param {Child} title
 * @param {Child[]} children
 */
export const entryPage = (title, ...children) =>
  h("div.page.narrow.entry", {}, h("h1", {}, title), ...children);

export const logInForm = () => signInForm("Log in", () => {}, { allowsNewName: false });

export function strangerPage() {
  return entryPage(
    "This room is by invitation",
    panel("Log in", logInForm()),
    panel(
      "New here?",
      h(
        "p.muted",
        {},
        "Paste your invitation to the room, or to a club. A game's link is not one.",
      ),
      invitationForm(),
    ),
  );
}

/**
 * Ask what an invitation is to. The answer is kept, since asking again for one that has just been
 * used up or replaced would count as a wrong guess.
 * @param {string} invitation
 * @returns {{data?: Invited, error?: Error}}
 */
export function lookUp(invitation) {
  const key = `invitation ${invitation}`;
  const kept = local(key, { data: undefined });
  if (kept.data) return kept;
  const answer = room.queries.get(key, { cmd: "invitation", invitation });
  kept.data = answer.data;
  return answer;
}

/** @param {string} invitation */
export function invitationPage(invitation) {
  const { data: invited, error } = lookUp(invitation);
  if (!invited) return error ? failedPage(error) : entryPage("Looking…");

  /** @param {string[]} address */
  function finish(...address) {
    goInstead(...address);
    forgetLocal(`invitation ${invitation}`);
    room.queries.forget(`invitation ${invitation}`);
  }
  const { kind, club, admits_newcomers: allowsNewName } = invited;
  const asWhom = room.me && h("p", {}, "You are signed in as ", playerName(room.me.name), ".");
  if (kind === "admin") {
    const claim = async () => {
      await room.send({ cmd: "claim", invitation });
      await room.refresh();
      finish("admin");
    };
    return entryPage(
      "Become this room's admin",
      h("p.muted", {}, "This link works once. An admin needs an account with a password."),
      asWhom,
      signInForm("Become the admin", claim, { invitation, password: "required" }),
    );
  }
  const terms = { invitation, allowsNewName, password: /** @type {const} */ ("optional") };
  const advice = h("p.muted", {}, "With a password, you can sign in on any device.");
  if (kind === "room")
    return entryPage(
      "You are invited to play",
      asWhom ?? advice,
      signInForm(room.me ? "Go to the lobby" : "Sign up", () => finish(), terms),
    );
  const enrol = async () => {
    const enrolled = await room.send({ cmd: "enrol", invitation });
    await room.refresh();
    finish("club", enrolled.club);
  };
  // An invitation gives only its club's name, which another club may share.
  const own = ownClubs().data?.clubs.find((each) => each.name === club && isMember(each));
  const state = local("namesake club", {});
  if (own)
    return entryPage(
      ["You are in ", playerName(own.name)],
      asWhom,
      button("Open the club", () => finish("club", own.club), { class: "primary large" }),
      button("This invitation is to another club of that name", attempt(state, enrol), {
        class: "link",
      }),
      problem(state.problem),
    );
  const membersOnly =
    "This invitation is for people who have a name in this room. If you have none, ask its " +
    "admin for an invitation to the room first.";
  return entryPage(
    ["You are invited to ", playerName(club ?? "")],
    asWhom ?? (allowsNewName ? advice : h("p.muted", {}, membersOnly)),
    signInForm("Join the club", enrol, terms),
  );
}

/** @param {Error} error */
function failedPage({ message }) {
  return entryPage(
    "This invitation cannot be opened",
    problem(message),
    room.me && h("p", {}, "You are already in this room, as ", playerName(room.me.name), "."),
    invitationForm(),
    h("a", { href: href() }, room.isStranger ? "Log in instead" : "Go to the lobby"),
  );
}

/** The admin page's sections look things up and send the operator's commands through these. */
/** @import {Child} from "../../lib/dom.js" */
/** @import {Command} from "../../protocol.js" */
import { h } from "../../lib/dom.js";
import { confirmed } from "../../lib/typing.js";
import { room } from "../../state/room.js";
import { attempt, button, problem } from "../widgets.js";

const REFRESH_MS = 5000;

/**
 * Draw the answer to a command, which is kept fresh while it is on view.
 * @param {Command} command
 * @param {(reply: any) => Child} view
 */
export function answerTo(command, view) {
  const { data, error } = room.queries.get(`admin ${command.cmd}`, command, REFRESH_MS);
  return h("div.stack-of", {}, problem(error?.message), data && view(data));
}

/**
 * Send a command, show the room's account of it, and fetch what it has changed.
 * @param {Command} command
 * @param {string} [question] This is asked first.
 * @returns {Promise<any>} The reply, or null if the admin has said no.
 */
export async function operate(command, question) {
  if (question && !confirmed(question)) return null;
  const reply = await room.send(command);
  if (reply.text) room.announce(reply.text, { subject: "admin" });
  await room.refresh();
  return reply;
}

/**
 * @param {{problem?: string}} state
 * @param {string} label
 * @param {() => Command} command It throws if what has been typed for it cannot be read.
 * @param {{question?: string, subject?: string}} options A screen reader says the subject.
 */
export function commandButton(state, label, command, { question, subject } = {}) {
  const work = attempt(state, () => operate(command(), question));
  return button(label, work, {
    key: label,
    class: question && "danger",
    "aria-label": subject && `${label} ${subject}`,
  });
}

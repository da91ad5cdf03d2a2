/** A link for other people is shown here, with its copy button and its QR code. */
/** @import {Child} from "../lib/dom.js" */
import { isRoomElsewhere } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { isLoopback, sharedRoot } from "../lib/links.js";
import { room } from "../state/room.js";
import { attempt, button, local, problem } from "./widgets.js";

/** The room draws no longer link. */
const MAX_QR_BYTES = 200;

/**
 * @param {string} label
 * @param {string} link
 */
export function copyField(label, link) {
  const state = local(`copy ${link}`, { isCopied: false });
  async function copy(/** @type {{target: Element}} */ { target }) {
    // The clipboard is closed to a page on plain HTTP, as one on a home network often is.
    target.parentElement?.querySelector("input")?.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    state.isCopied = true;
  }
  return h(
    "div.copy-field",
    {},
    h(
      "div.row",
      {},
      h("input", { value: link, readonly: true, "aria-label": label }),
      button(state.isCopied ? "Copied" : "Copy link", attempt(state, copy)),
    ),
    problem(state.problem),
  );
}

/**
 * @param {string} address The part of the link from its `#`.
 * @param {Child[]} notes These go beside the QR code.
 */
export function inviteLink(address, ...notes) {
  const link = new URL(address, sharedRoot(room.publicUrl, location.href));
  const warning =
    isLoopback(link) &&
    h(
      "p.warning",
      {},
      "This link works only on this machine. To let friends in, start the room with ",
      h("code", {}, "merlion serve --host 0.0.0.0"),
      ".",
    );
  return h(
    "div.stack-of.invite",
    {},
    copyField("Invite link", link.href),
    h("div.row", {}, qrCode(link.href), h("div.stack-of", {}, ...notes)),
    warning,
  );
}

/** @param {string} link Its image is fetched once, when it first comes on view. */
function qrCode(link) {
  // A page on another host may load no image from the room.
  if (isRoomElsewhere || link.length > MAX_QR_BYTES) return null;
  const onerror = (/** @type {{target: HTMLElement}} */ { target }) => (target.hidden = true);
  const src = `qr.svg?text=${encodeURIComponent(link)}`;
  return h("img.qr-code", { key: link, src, alt: "QR code of the link", onerror });
}

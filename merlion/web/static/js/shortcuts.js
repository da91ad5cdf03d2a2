import { waitingSittings } from "./attention.js";
import { go, route } from "./lib/router.js";
import { preferences } from "./state/preferences.js";

/**
 * A key works the control that names it in `data-key`, so it can do nothing that a click cannot.
 * @param {KeyboardEvent} event
 */
export function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key?.toLowerCase();
  if (target.matches("input:not([type=range], [type=checkbox]), select")) {
    if (key === "escape") target.blur();
    return;
  }
  const isSliding = target.matches("[type=range]") && key.startsWith("arrow");
  const isHeld = event.repeat && !key.startsWith("arrow");
  if (
    !preferences.shortcuts ||
    !key ||
    isSliding ||
    isHeld ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  if (key === "n") return goToNextTurn();

  const control = scope()?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
  // After a size, Enter should bet it.
  if (/^\d$/.test(key))
    control
      .closest("form")
      ?.querySelector(/** @type {"button"} */ (".move-r"))
      ?.focus();
}

/** Among several tables, keys go to the one that has the focus, or else the only one waiting. */
function scope() {
  if (route()[0] !== "tables") return document.querySelector("main");
  const waiting = document.querySelectorAll(".play-area.your-turn");
  return (
    document.querySelector(".play-area:focus-within") ?? (waiting.length === 1 ? waiting[0] : null)
  );
}

function goToNextTurn() {
  const games = waitingSittings().map(({ game }) => game);
  const present =
    route()[1] ?? document.activeElement?.closest(".play-area")?.getAttribute("data-game");
  const game = games[(games.indexOf(present) + 1) % games.length];
  if (!game) return;
  if (route()[0] !== "tables") go("table", game);
  else
    document
      .querySelector(/** @type {"button"} */ (`[data-game="${CSS.escape(game)}"] .move-c`))
      ?.focus();
}

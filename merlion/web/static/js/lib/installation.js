/** Adding the client to the home screen, in the browsers that let a page offer it. */
import { redraw } from "./redraw.js";

/** @type {(Event & {prompt: () => Promise<unknown>}) | null} */
let offer = null;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // The browser's own bar would cover the betting buttons.
  offer = /** @type {typeof offer} */ (event);
  redraw();
});

export const canInstall = () => offer !== null;

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** Call it from a click. An offer can be shown only once. */
export function install() {
  offer?.prompt();
  offer = null;
}

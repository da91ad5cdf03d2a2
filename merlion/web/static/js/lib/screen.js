/** The sizes of screen at which the page is made of different parts. The stylesheets use them too. */
import { redraw } from "./redraw.js";

const NARROW = matchMedia("(max-width: 640px)");
const ROOMY = matchMedia("(min-width: 1001px) and (min-height: 481px)");

/** Reading the window's own figures would make the browser lay the page out in mid-drawing. */
export const viewport = { width: innerWidth, height: innerHeight };

addEventListener("resize", () => {
  Object.assign(viewport, { width: innerWidth, height: innerHeight });
  redraw();
});
// In Firefox, a query still has its old answer during "resize".
for (const query of [NARROW, ROOMY]) query.addEventListener("change", redraw);

/** True for a phone that is held upright. */
export const isNarrow = () => NARROW.matches;

/** True if a tile of All tables would be legible. */
export const fitsTiles = () => viewport.width > 640 && viewport.height > 480;

/** True if a table has room for its tools, and for a column beside it. */
export const isRoomy = () => ROOMY.matches;

/**
 * Where seats and bets go, as offsets from the middle of the felt in hundredths of its width.
 * Place 0 is the viewer's, at the bottom, and the rest run clockwise.
 *
 * @typedef {[number, number, number, number]} Spot The seat's x and y, and then its bet's.
 */

// The wide table is two half circles joined by straight sides.
const RADIUS = 21.5;
const HALF_SIDE = 20.5;

/** @type {Record<string, Spot>} The tall table's top and left side. The right mirrors it. */
const TALL = {
  low: [-37.5, 43, -15.5, 32],
  lower: [-37.5, 19, -15.5, 21],
  level: [-37.5, 0, -36, 14],
  upper: [-37.5, -19, -15.5, -22],
  high: [-37.5, -43, -15.5, -36],
  top: [-20, -59, -14, -43],
  opposite: [0, -58.8, 0, -43],
};

/** @type {Record<string, Spot>} Stud has no board, so its seats move in to fit seven cards. */
const TALL_STUD = {
  low: [-34, 31.5, -10, 28],
  lower: [-34, 19, -10, 22],
  level: [-34, -4, -33, 11],
  upper: [-34, -19, -10, -22],
  high: [-34, -38, -10, -32],
  top: [-20, -56, -14, -40],
  opposite: [0, -56, 0, -40],
};

/** @type {Record<number, string[]>} The spots on the tall table's left side, by its size. */
const TALL_SIDES = {
  2: [],
  3: ["high"],
  4: ["upper"],
  5: ["lower", "high"],
  6: ["lower", "high"],
  7: ["lower", "upper", "top"],
  8: ["low", "level", "high"],
  9: ["low", "lower", "upper", "top"],
  10: ["low", "lower", "upper", "high"],
};

/**
 * The CSS variables for a place, on a wide screen and on a tall one.
 * @param {number} place
 * @param {number} size
 * @param {boolean} isStud
 */
export function spotVars(place, size, isStud) {
  const names = ["wx", "wy", "wbx", "wby", "tx", "ty", "tbx", "tby"];
  const numbers = [...wideSpot(place, size), ...tallSpot(place, size, isStud ? TALL_STUD : TALL)];
  return Object.fromEntries(names.map((name, index) => [name, numbers[index].toFixed(2)]));
}

/**
 * @param {number} place
 * @param {number} size
 * @returns {Spot}
 */
function wideSpot(place, size) {
  const halfway = 2 * HALF_SIDE + Math.PI * RADIUS;
  const along = (2 * halfway * Math.min(place, size - place)) / size;
  const angle = Math.max(0, Math.min(Math.PI, (along - HALF_SIDE) / RADIUS));
  const centre = Math.min(along, HALF_SIDE, halfway - along);
  const side = place > size / 2 ? 1 : -1;
  const [x, y] = [Math.sin(angle), Math.cos(angle)];
  return [
    side * (centre + RADIUS * x),
    RADIUS * y,
    side * (centre * 0.95 + 10.5 * x),
    11.5 * y - 0.5,
  ];
}

/**
 * @param {number} place
 * @param {number} size
 * @param {Record<string, Spot>} spots
 * @returns {Spot}
 */
function tallSpot(place, size, spots) {
  if (place === 0) return [0, 61, 0, 39];
  if (place === size / 2) return spots.opposite;
  const [x, y, betX, betY] = spots[TALL_SIDES[size][Math.min(place, size - place) - 1]];
  return place < size / 2 ? [x, y, betX, betY] : [-x, y, -betX, betY];
}

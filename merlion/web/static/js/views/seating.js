/**
 * Where seats and bets go, as offsets from the middle of the felt. They are pixels of the smallest
 * felt that keeps its text at 12 px: 600 by 300 for the wide table, and 360 by 450 for the tall one.
 * A seat is 88 by 78. Place 0 is the viewer's, at the bottom, and the rest run clockwise.
 *
 * @typedef {[number, number, number, number]} Spot The seat's x and y, and then its bet's.
 * @typedef {object} Layout The right side mirrors the left.
 * @property {number} edge The furthest that a seat can be from the middle.
 * @property {Spot} own
 * @property {Spot} opposite
 * @property {number} studOppositeBetY
 * @property {Record<string, Spot>} spots
 * @property {Record<number, string[]>} sides The spots on the left, by the size of the table.
 */

/** @type {Layout} Its corners are left free, for a tile's title and for buttons. */
const WIDE = {
  edge: 254,
  own: [0, 111, 0, 47],
  opposite: [0, -111, 0, -61],
  studOppositeBetY: -61,
  spots: {
    low: [-156, 111, -140, 58],
    lowSide: [-238, 52, -158, 50],
    lower: [-254, 41, -172, 36],
    level: [-254, 0, -172, 4],
    upper: [-254, -41, -172, -24],
    highSide: [-238, -52, -158, -30],
    high: [-130, -111, -130, -61],
    top: [-84, -111, -84, -61],
  },
  sides: {
    3: ["highSide"],
    4: ["level"],
    5: ["level", "top"],
    6: ["lowSide", "highSide"],
    7: ["low", "level", "top"],
    8: ["low", "level", "high"],
    9: ["low", "lower", "upper", "top"],
    10: ["low", "lower", "upper", "high"],
  },
};

/** @type {Layout} The board has the whole width, in a gap between the rows of seats. */
const TALL = {
  edge: 134,
  own: [0, 186, 0, 102],
  opposite: [0, -186, 0, -136],
  studOppositeBetY: -116,
  spots: {
    low: [-134, 139, -54, 83],
    lowSide: [-134, 70, -54, 76],
    lower: [-134, 60, -54, 63],
    upper: [-134, -82, -54, -89],
    highSide: [-134, -108, -54, -98],
    high: [-134, -162, -54, -116],
    top: [-60, -186, -52, -136],
  },
  sides: {
    3: ["highSide"],
    4: ["upper"],
    5: ["lowSide", "high"],
    6: ["lowSide", "highSide"],
    7: ["lowSide", "upper", "top"],
    8: ["lowSide", "upper", "high"],
    9: ["low", "lower", "upper", "top"],
    10: ["low", "lower", "upper", "high"],
  },
};

/** Seven cards are wider than a seat by this much on each side. */
const STUD_OVERHANG = 14;
const PLATE_Y = 12;

/**
 * The CSS variables for a place, on a wide felt and on a tall one.
 * @param {number} place
 * @param {number} size
 * @param {boolean} isStud
 */
export function spotVars(place, size, isStud) {
  const vars = Object.entries({ w: WIDE, t: TALL }).flatMap(([prefix, layout]) => {
    const [x, y, bx, by] = spotIn(layout, place, size);
    // At the edge, stud's cards reach toward the middle, so the bet goes beside the plate.
    const reach = isStud ? Math.max(0, Math.abs(x) + STUD_OVERHANG - layout.edge) : 0;
    const isBesidePlate = isStud && Math.abs(x) > layout.edge - 2 * STUD_OVERHANG;
    const besidePlate = Math.max(y + PLATE_Y, layout.opposite[3]);
    const isOpposite = isStud && place === size / 2;
    const betY = isBesidePlate ? besidePlate : isOpposite ? layout.studOppositeBetY : by;
    const spot = { x, y, bx, by: betY, shift: -Math.sign(x) * reach };
    return Object.entries(spot).map(([name, value]) => [prefix + name, value]);
  });
  return Object.fromEntries(vars);
}

/**
 * @param {Layout} layout
 * @param {number} place
 * @param {number} size
 * @returns {Spot}
 */
function spotIn({ own, opposite, spots, sides }, place, size) {
  if (place === 0) return own;
  if (place === size / 2) return opposite;
  const [x, y, betX, betY] = spots[sides[size][Math.min(place, size - place) - 1]];
  return place < size / 2 ? [x, y, betX, betY] : [-x, y, -betX, betY];
}

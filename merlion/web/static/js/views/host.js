import { h } from "../lib/dom.js";
import { parseChips } from "../lib/format.js";
import { go } from "../lib/router.js";
import { room } from "../state/room.js";
import { chosenVariants, houseOptionBoxes, variantDetails, variantTitles } from "./host-variant.js";
import { signInForm } from "./sign-in.js";
import { bound, field, local, problem } from "./widgets.js";

const SPEEDS = {
  cash: { slow: "Slow: 40 s a turn", normal: "Normal: 20 s a turn", fast: "Fast: 12 s a turn" },
  tournament: {
    slow: "Slow: 10-minute levels",
    normal: "Normal: 5-minute levels",
    fast: "Fast: 3-minute levels",
  },
};

export function hostPage() {
  const state = local("host", {
    kind: /** @type {"cash" | "tournament"} */ ("cash"),
    variant: "nlhe",
    mix: /** @type {string[]} */ ([]),
    options: /** @type {string[]} */ ([]),
    bombEvery: "10",
    bombAnte: "2",
    seats: "9",
    npcs: "0",
    speed: "normal",
    small: "1",
    big: "2",
    entry: "100",
    stack: "10,000",
  });
  const isCash = state.kind === "cash";
  const chosen = chosenVariants(state);
  const options = isCash ? chosen.options.filter((key) => state.options.includes(key)) : [];
  const hasBombPots = options.includes("bomb_pot_every");
  // The number asked for is kept, in case the host goes back to a game with more seats.
  const seats = Math.min(Number(state.seats), chosen.mostSeats);
  const seatCounts = Array.from({ length: chosen.mostSeats - 1 }, (_, index) => `${index + 2}`);
  const bankroll = room.me?.chips ?? Infinity;
  /** @type {Record<string, [string, number, number]>} Each number's label, least and most. */
  const numbers = {
    ...(isCash
      ? {
          small: ["Small blind", 0, read(state.big) || Infinity],
          big: ["Big blind", 1, Math.floor(bankroll / 20)],
        }
      : { entry: ["Entry", 0, bankroll], stack: ["Starting chips", 100, 1e6] }),
    npcs: ["Computer players", 0, isCash ? seats - 1 : 99],
    ...(hasBombPots && {
      bombEvery: ["Hands to each bomb pot", 1, 1000],
      bombAnte: ["Bomb pot ante, in big blinds", 1, 20],
    }),
  };
  const typed = (/** @type {string} */ name) => read(/** @type {any} */ (state)[name]);

  /** @param {string} name */
  function faultIn(name) {
    const [, least, most] = numbers[name];
    if (least <= typed(name) && typed(name) <= most) return "";
    return `Type a whole number from ${least}${most < Infinity ? ` to ${most.toLocaleString("en-US")}` : " up"}.`;
  }

  async function create() {
    if (Object.keys(numbers).some(faultIn)) throw new Error("Mend the marked fields first.");
    if (!chosen.names.length) throw new Error("Tick the games of your mix first.");
    const { kind, speed } = state;
    const settings = {
      ...Object.fromEntries(options.map((key) => [key, true])),
      ...(hasBombPots && { bomb_pot_every: typed("bombEvery"), bomb_pot_ante: typed("bombAnte") }),
    };
    const stakes = isCash
      ? { blinds: [typed("small"), typed("big")] }
      : { entry: typed("entry"), stack: typed("stack") };
    const { game, run } = await room.send({
      cmd: "host",
      kind,
      variant: chosen.names,
      settings,
      speed,
      seats,
      npcs: typed("npcs"),
      ...stakes,
    });
    // The game exists even if its host cannot pay to play in it.
    await room.tables.join({ game, run }).catch((refusal) => room.announce(refusal.message));
    await room.refresh();
    go(isCash && room.hasJoined({ game, run }) ? "table" : "game", game, run);
  }

  /**
   * @param {string} label
   * @param {string} name
   * @param {Record<string, string>} options
   */
  const choice = (label, name, options, props = {}) =>
    field(
      label,
      h(
        "select",
        { ...bound(state, name), ...props },
        Object.entries(options).map(([value, text]) => h("option", { key: value, value }, text)),
      ),
    );
  const inputs = Object.entries(numbers).map(([name, [label]]) =>
    h(
      "div",
      { key: name },
      field(
        label,
        h("input", {
          ...bound(state, name),
          inputmode: "decimal",
          "aria-invalid": Boolean(faultIn(name)),
          "aria-describedby": `${name}-problem`,
        }),
      ),
      problem(faultIn(name), `${name}-problem`),
    ),
  );
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, "Host a game"),
    h("p.muted", {}, "Only people with your link or code can find it."),
    h(
      "div.panel",
      {},
      h(
        "div.fields",
        {},
        choice("Format", "kind", { cash: "Cash table", tournament: "Tournament" }),
        choice("Game", "variant", variantTitles()),
        variantDetails(state),
        choice("Seats at a table", "seats", Object.fromEntries(seatCounts.map((n) => [n, n])), {
          value: seats,
        }),
        choice("Speed", "speed", SPEEDS[state.kind]),
        inputs.filter(({ props }) => !props.key.startsWith("bomb")),
        isCash && houseOptionBoxes(state),
        inputs.filter(({ props }) => props.key.startsWith("bomb")),
      ),
      signInForm("Create the game", create),
    ),
  );
}

/** @param {string} text */
function read(text) {
  try {
    return parseChips(text);
  } catch {
    return NaN;
  }
}

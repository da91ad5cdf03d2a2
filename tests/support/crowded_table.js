// In a page, this fills the open table with the longest names and the widest amounts and cards.
export async function crowdTable({ size, rules, held, stage, fields }) {
  const { room } = await import("./js/state/room.js");
  const { tableFrom } = await import("./js/state/table.js");
  const { redrawNow } = await import("./js/lib/redraw.js");
  const hand = ["Th", "Td", "Qc", "Qs", "2c", "3c", "Ac"].slice(0, held);
  const isDraw = rules.rounds.some(({ draw }) => draw);
  const hasBets = stage !== "showdown" && !fields.second_board;
  const seats = Array.from({ length: size }, (_, index) => ({
    seat: index + 1,
    name: "W".repeat(24),
    npc: index > 0,
    stack: 88888,
    bet: hasBets ? 88888 : 0,
    state: index ? "leaving" : "playing",
    in_hand: true,
    shown: stage === "betting" ? [] : hand,
    up: rules.rounds[0].up ? hand.slice(2, 6) : [],
  }));
  const winners = [2, 1].map((seat) => [{ seat, amount: 88888 }]);
  const parts = (fields.second_board ? [1, 2] : [1]).flatMap((board) =>
    (rules.low_ranking ? ["high", "low"] : ["high"]).map((half, index) => ({
      board,
      half,
      winners: winners[index],
      won_with: half === "low" ? "8-7-6-5-4" : "three of a kind",
    })),
  );
  for (const session of room.tables.all) session.real ??= session.table;
  const { turn } = room.tables.all.find(({ real }) => real.turn).real;
  for (const session of room.tables.all) {
    const round = rules.rounds.length - 1;
    const drawing = isDraw && stage === "betting";
    const snapshot = { rules, size, seats, seat: 1, cards: hand, round, cards_each: held, drawing };
    const table = tableFrom({ ...session.real, ...snapshot, pot: 8888888, hand: "1", button: 2, ...fields });
    if (stage === "betting") table.turn = { ...turn, draw: drawing ? held : 0 };
    else table.next = null;
    if (stage === "showdown") {
      const pot = { amount: 88888, winners: parts.flatMap((part) => part.winners), parts };
      if (!rules.low_ranking && parts.length < 2) pot.winners = winners[0];
      Object.assign(table, { hand: null, pots: [pot, pot, pot] });
    }
    session.table = table;
    session.log.noteHand(table);
  }
  redrawNow();
}

/**
 * The shapes of the messages that this client reads. docs/protocol.md has them all.
 *
 * @typedef {{cmd: string} & Record<string, unknown>} Command
 * @typedef {{name: string, chips: number, registered: boolean, games: string[]}} Profile
 * @typedef {{seat: number, amount: number}} Share
 * @typedef {{seat: number, name: string, stack: number}} StackRow
 * @typedef {{seat: number, kind: string, amount: number}} Post
 * @typedef {{amount: number, winners: Share[], won_with: string | null}} Pot
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} variant
 * @property {number} players
 * @property {number} seats
 * @property {number} waiting
 * @property {[number, number]} blinds
 * @property {number} ante
 * @property {[number, number]} buy_in
 * @property {boolean} registered_only
 *
 * @typedef {object} SeatRow
 * @property {number} seat
 * @property {string} name
 * @property {boolean} npc
 * @property {number} stack
 * @property {number} bet
 * @property {string} state
 * @property {boolean} in_hand
 * @property {string[]} shown
 *
 * @typedef {object} Snapshot
 * @property {string} game
 * @property {string} table
 * @property {string} variant
 * @property {number} size
 * @property {[number, number]} blinds
 * @property {number} ante
 * @property {SeatRow[]} seats
 * @property {number | null} seat
 * @property {string[]} cards
 * @property {string | null} hand
 * @property {number | null} button
 * @property {string[]} board
 * @property {number} pot
 * @property {number | null} next
 *
 * @typedef {object} Turn
 * @property {number} turn
 * @property {number} call
 * @property {[number, number] | null} raise
 * @property {number} price
 * @property {number} pot
 * @property {number} seconds
 * @property {number} bank_seconds
 *
 * @typedef {object} TableEvents The payload of each channel that a table speaks on.
 * @property {Snapshot} table
 * @property {SeatRow} seat
 * @property {{hand: string, button: number, blinds: [number, number], seats: StackRow[],
 *   posts: Post[], next: number | null}} hand_started
 * @property {{cards: string[]}} hole_cards
 * @property {Turn} your_turn
 * @property {StackRow & {action: string, amount: number, added: number, pot: number,
 *   next: number | null}} action
 * @property {{cards: string[], next: number | null}} board
 * @property {{seat: number, name: string, cards: string[]}} shown
 * @property {{seat: number, name: string}} mucked
 * @property {{returned: Share | null, pots: Pot[], seats: StackRow[]}} hand_finished
 * @property {{reason: string, seats: StackRow[]}} hand_voided
 * @property {{name: string, text: string}} chat
 * @property {{text: string}} notice
 */

export {};

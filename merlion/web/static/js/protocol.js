/**
 * The shapes of the messages that this client reads. docs/protocol.md has them all.
 *
 * @typedef {{cmd: string} & Record<string, unknown>} Command
 * @typedef {{game: string, run: number}} RunId
 * @typedef {RunId & {finished_at: string, place: number | null, players: number,
 *   prize: number}} Finish
 * @typedef {{name: string, chips: number, registered: boolean, runs: RunId[],
 *   hosting: string[]}} Profile
 * @typedef {{seat: number, amount: number}} Share
 * @typedef {{seat: number, name: string, stack: number}} StackRow
 * @typedef {{seat: number, kind: string, amount: number}} Post
 * @typedef {{seat: number, name: string, cards: string[]}} CardsRow
 * @typedef {{amount: number, winners: Share[], won_with: string, half: "high" | "low",
 *   board: number}} PotPart
 * @typedef {{amount: number, winners: Share[], won_with: string | null, parts: PotPart[]}} Pot
 * @typedef {{straddle: boolean, run_twice: boolean, bomb_pot_every: number,
 *   bomb_pot_ante: number}} HouseOptions
 * @typedef {{name: string, title: string, max_seats: number, options: string[]}} VariantRow
 * @typedef {{name: string, board: number, down: number, up: number, draw: boolean}} Round
 *
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {"no_limit" | "pot_limit" | "fixed_limit"} betting
 * @property {"blinds" | "bring_in" | "antes" | "by_position"} forced_bets
 * @property {Round[]} rounds
 * @property {string} ranking
 * @property {string | null} low_ranking
 *
 * @typedef {object} Stakes
 * @property {[number, number]} blinds
 * @property {number} ante
 * @property {boolean} big_blind_ante
 * @property {[number, number]} bet_sizes
 * @property {number} bring_in
 * @property {boolean} bomb_pot
 *
 * @typedef {object} Game The fields from `buy_in` on belong to only some kinds.
 * @property {string} id
 * @property {number} run
 * @property {string} kind
 * @property {string} state
 * @property {string} variant
 * @property {string} variant_title
 * @property {string[]} variants
 * @property {number} players
 * @property {number} seats
 * @property {[number, number]} blinds
 * @property {number} ante
 * @property {boolean} registered_only
 * @property {[number, number]} buy_in
 * @property {HouseOptions} options
 * @property {number} waiting
 * @property {number} entry
 * @property {number} stack
 * @property {number} max_players
 * @property {number} players_left
 * @property {string} start
 * @property {string | null} starts_at
 * @property {string | null} late_until
 * @property {string | null} ends_at
 * @property {number} duration_seconds
 * @property {number} min_hands
 * @property {number} pool
 * @property {string} bot
 * @property {boolean} bot_connected
 *
 * @typedef {object} Structure
 * @property {[number, number, number][]} levels
 * @property {number} level_seconds
 * @property {number} late_seconds
 * @property {number} re_entries
 * @property {number} break_after_seconds
 * @property {number} break_seconds
 * @property {number} paid_percent
 *
 * @typedef {{game: string, runs: Game[], structure: Structure | null, host: string | null,
 *   members: string[]}} Info
 *
 * @typedef {object} Standing A league gives the last two, and a tournament the three before.
 * @property {number | null} place
 * @property {string} name
 * @property {boolean} npc
 * @property {string | null} [table]
 * @property {number} stack
 * @property {number} prize
 * @property {number} entries
 * @property {number} score
 * @property {number} hands
 *
 * @typedef {object} Standings
 * @property {string} state
 * @property {number} run
 * @property {number} total
 * @property {number} found
 * @property {number[]} prizes
 * @property {[number, number]} blinds
 * @property {number} ante
 * @property {boolean} hand_for_hand
 * @property {Standing[]} standings
 * @property {number | null} place
 * @property {number} players_left
 * @property {number} pool
 * @property {number} places_paid
 * @property {number} average_stack
 * @property {number} largest_stack
 * @property {number} smallest_stack
 * @property {number} level
 * @property {number | null} next_level_seconds
 * @property {number | null} break_seconds
 * @property {Standing | null} [own] Only a league has this and the next.
 * @property {number | null} [seconds_left]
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
 * @property {string[]} up
 *
 * @typedef {SnapshotFields & Stakes} Snapshot
 * @typedef {object} SnapshotFields
 * @property {string} game
 * @property {number} run
 * @property {string} table
 * @property {string} variant
 * @property {Rules} rules
 * @property {string[]} mix The titles of a mix's variants.
 * @property {HouseOptions} options
 * @property {boolean} straddle This and the next are the viewer's standing choices.
 * @property {boolean} twice
 * @property {number} size
 * @property {number} action_seconds
 * @property {SeatRow[]} seats
 * @property {number | null} seat
 * @property {string[]} cards
 * @property {string | null} hand
 * @property {number | null} button
 * @property {number} round
 * @property {number} cards_each
 * @property {string[]} board
 * @property {string[]} second_board
 * @property {Draw[]} draws
 * @property {boolean} drawing
 * @property {number} pot
 * @property {Post[]} posts
 * @property {Action[]} actions
 * @property {number | null} next
 * @property {number | null} next_seconds
 * @property {number | null} next_bank_seconds
 * @property {number} pending_chips The viewer's top-up, which joins the stack after this hand.
 *
 * @typedef {{round: number, seat: number, action: string, amount: number, added: number}} Action
 * @typedef {{round: number, seat: number, count: number, discards: string[],
 *   drawn: string[]}} Draw
 * @typedef {{next: number | null, next_bank_seconds: number | null}} Next
 *
 * @typedef {PastHandFields & Stakes} PastHand
 * @typedef {object} PastHandFields
 * @property {string} hand
 * @property {string} game
 * @property {number} run
 * @property {string} table
 * @property {string} finished_at
 * @property {string} variant
 * @property {Rules} rules
 * @property {number} round The last that was dealt.
 * @property {number} size
 * @property {number} button
 * @property {number} seat
 * @property {string[]} cards
 * @property {(StackRow & CardsRow & {npc: boolean, starting_stack: number, up: string[]})[]} seats
 * @property {Post[]} posts
 * @property {Action[]} actions
 * @property {string[]} board
 * @property {string[]} second_board
 * @property {Draw[]} draws
 * @property {number[]} shown
 * @property {Share | null} returned
 * @property {Pot[]} pots
 *
 * @typedef {object} Turn
 * @property {number} turn
 * @property {number} call
 * @property {[number, number] | null} raise
 * @property {number} price
 * @property {number} pot
 * @property {number} stack
 * @property {number} seconds
 * @property {number} bank_seconds
 * @property {number} draw The most cards that may be swapped, or 0 for a turn to bet.
 * @property {boolean} bring_in
 *
 * @typedef {object} GameEvents The payload of each channel that a game speaks on.
 * @property {Snapshot} table
 * @property {SeatRow} seat
 * @property {{variant: string, rules: Rules}} variant
 * @property {{hand: string, button: number, seats: StackRow[], posts: Post[], cards_each: number,
 *   board: string[], up: CardsRow[]} & Stakes & Next} hand_started
 * @property {{cards: string[], discards: string[], drawn: string[]}} hole_cards
 * @property {Turn} your_turn
 * @property {StackRow & {action: string, amount: number, added: number, pot: number} &
 *   Next} action
 * @property {{cards: string[], second_board: string[], round: number, round_name: string,
 *   cards_each: number, drawing: boolean, up: CardsRow[], shown: CardsRow[]} & Next} board
 * @property {{seat: number, name: string, count: number, drawing: boolean} & Next} drew
 * @property {CardsRow} shown
 * @property {CardsRow} revealed
 * @property {{seat: number, name: string}} mucked
 * @property {{returned: Share | null, pots: Pot[], seats: StackRow[]}} hand_finished
 * @property {{reason: string, seats: StackRow[]}} hand_voided
 * @property {{name: string, text: string}} chat
 * @property {{chips: number, after_hand: boolean}} topup The reply, which is handled as an event.
 * @property {RunId & {text: string, topic: string | null}} notice
 * @property {{level: number, blinds: [number, number], ante: number, seconds: number,
 *   running: boolean, break_seconds: number | null}} level
 * @property {RunId & {name: string, place: number, final: boolean, prize: number,
 *   can_re_enter: boolean}} eliminated
 * @property {RunId & {state: string, standings: Standing[], place: number | null,
 *   prize: number}} game_finished
 */

export {};

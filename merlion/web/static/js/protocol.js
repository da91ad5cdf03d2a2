/**
 * The shapes of the messages that this client reads. docs/protocol.md has them all.
 *
 * @typedef {{cmd: string} & Record<string, unknown>} Command
 * @typedef {{game: string, run: number}} RunId
 * @typedef {RunId & {finished_at: string, place: number | null, players: number,
 *   prize: number, bounties: number}} Finish
 * @typedef {{name: string, chips: number, registered: boolean, runs: RunId[],
 *   hosting: string[], admin: boolean}} Profile
 * @typedef {{time: number, public_url: string | null, sign_up: "open" | "invite"}} Welcome
 * @typedef {{kind: "room" | "club" | "admin", club: string | null,
 *   admits_newcomers: boolean}} Invited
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
 * @property {string} title
 * @property {number} run
 * @property {string} kind
 * @property {string} state
 * @property {string} variant
 * @property {string} variant_title
 * @property {string[]} variants
 * @property {number} players
 * @property {string[]} names Up to ten of those who are playing or entered, people first.
 * @property {number} seats
 * @property {[number, number]} blinds
 * @property {number} ante
 * @property {boolean} registered_only
 * @property {boolean} spectators
 * @property {string | null} node
 * @property {[number, number]} buy_in
 * @property {boolean} own_chips
 * @property {Request[]} [requests]
 * @property {HouseOptions} options
 * @property {number} waiting
 * @property {number} entry
 * @property {number} stack
 * @property {number} max_players
 * @property {number} players_left
 * @property {string} start
 * @property {string | null} starts_at
 * @property {string | null} opens_at
 * @property {string | null} late_until
 * @property {string | null} rebuys_until
 * @property {number} bounty
 * @property {number} guarantee
 * @property {number} npcs Those that the start will add.
 * @property {number} connected
 * @property {boolean} can_start
 * @property {string | null} ends_at
 * @property {number} duration_seconds
 * @property {number} min_hands
 * @property {number} pool
 * @property {string} bot
 * @property {boolean} bot_connected
 *
 * @typedef {{id: string, run: number}} RowId
 * @typedef {{on: boolean, games: Game[]}} Subscription The reply to `subscribe`.
 * @typedef {{changed: Game[], removed: RowId[], order: RowId[] | null}} GamesChange The `games`
 *   event, which has `order` only when rows came or went.
 *
 * @typedef {object} Structure
 * @property {[number, number, number][]} levels
 * @property {number[]} lengths
 * @property {number[]} breaks The seconds of the break after each level, or 0.
 * @property {number} break_after_seconds
 * @property {number} break_seconds
 *
 * @typedef {Record<string, any>} Settings A home game's, by the keys of the config.
 * @typedef {{game: string, runs: Game[], structure: Structure | null, summary: string[],
 *   host: string | null, members: string[], connected: string[], settings: Settings,
 *   club: string | null, can_direct: boolean, can_change_clock: boolean}} Info
 * @typedef {{summary: string[], settings: Settings, structure: Structure | null, players: number,
 *   pool: number, prizes: number[], likely_seconds: number}} Preview
 * @typedef {{game: string, title: string, kind: string, host: string, club: string | null,
 *   closed_at: string | null}} Home
 * @typedef {{games: Home[], can_host_again: boolean}} Homes
 * @typedef {{name: string, kind: "seat" | "topup", chips: number}} Request
 * @typedef {{free: number[], buy_in: [number, number], own_chips: boolean,
 *   needs_approval: boolean}} SeatChoices
 * @typedef {{name: string, bought_in: number, cashed_out: number, stack: number, net: number,
 *   is_player: boolean}} LedgerRow
 * @typedef {{time: string, host: string, name: string, chips: number}} Correction
 * @typedef {{is_open: boolean, own_chips: boolean, rows: LedgerRow[],
 *   corrections: Correction[]}} Ledger
 * @typedef {{kind: "entry" | "rebuy" | "addon", price: number, chips: number,
 *   seconds: number | null, is_last_chance: boolean}} Offer
 * @typedef {{offer: number, method: "icm" | "chips", proposer: string, seconds: number | null,
 *   shares: {name: string, stack: number, prize: number, accepted: boolean}[]}} Deal
 *
 * @typedef {"owner" | "manager" | "member" | "pending" | "removed"} Role
 * @typedef {{club: string, name: string, role: Role}} ClubRow
 * @typedef {{name: string, role: Role, connected: boolean}} Member
 * @typedef {{game: string, title: string, kind: string, state: string, players: number,
 *   starts_at: string | null}} ClubGame
 * @typedef {{number: number, title: string, kind: string, when: string, next_at: string}} Recurring
 * @typedef {{approve: boolean, timezone: string, season: string, points: number[],
 *   best: number}} ClubSettings
 * @typedef {ClubRow & {invitation: string | null, calendar: string, settings: ClubSettings,
 *   members: Member[], games: ClubGame[], recurring: Recurring[], past: Home[]}} Club
 * @typedef {{number: number, name: string, starts_at: string, ends_at: string | null}} Season
 * @typedef {{place: number, name: string, points: number, tournaments: number, wins: number,
 *   prizes: number, cash_games: number, cash_net: number}} Leader
 * @typedef {{season: Season, seasons: Season[], points: number[], best: number,
 *   standings: Leader[]}} Leaderboard
 *
 * @typedef {{name: string | null, address: string, games: string[], muted: boolean}} Visitor
 * @typedef {{name: string, registered: boolean, admin: boolean, chips: number,
 *   signed_in_at: string, banned: boolean, muted: boolean}} Account
 * @typedef {{kind: "ban" | "mute", target: string, until: string | null}} Sanction
 * @typedef {{code: string, uses: number, expires_at: string}} RoomInvitation
 * @typedef {{club: string, name: string, owners: string[], members: number}} ClubSize
 * @typedef {{time: string, operator: string, act: string}} Act
 * @typedef {{status: string, version: string, open_seconds: number, sign_up: string,
 *   connections: number, hands_in_play: number, hands: number, home_games: number,
 *   clubs: number}} Health
 *
 * @typedef {object} Standing A league gives the last two, and a tournament those from `table` on.
 * @property {number | null} place
 * @property {string} name
 * @property {boolean} npc
 * @property {string | null} [table]
 * @property {number} stack
 * @property {number} prize
 * @property {number} bounty On their head.
 * @property {number} bounties Won.
 * @property {number} spent
 * @property {boolean} connected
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
 * @property {Offer[]} [offers]
 * @property {boolean} can_deal
 * @property {Deal | null} deal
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
 * @property {boolean} [sit_out_at_big_blind] A replay has none.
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
 * @property {RunId & {table: string | null, name: string, text: string}} chat Its `table` is null
 *   among those who wait for a start.
 * @property {{chips: number, after_hand: boolean, needs_approval: boolean,
 *   price?: number | null}} topup The reply to this or to `addon`, which is handled as an event.
 * @property {RunId & {offer: Offer}} offer
 * @property {{name: string, loser: string, chips: number}} bounty
 * @property {{text: string, deal: Deal | null}} deal_offer
 * @property {RunId & {text: string, topic: string, hint?: string | null}} notice Its `hint` is for
 *   terminals.
 * @property {{level: number, blinds: [number, number], ante: number, seconds: number,
 *   running: boolean, break_seconds: number | null}} level
 * @property {RunId & {name: string, place: number, final: boolean, prize: number}} eliminated
 * @property {RunId & {state: string, standings: Standing[], place: number | null,
 *   prize: number, bounties: number}} game_finished
 */

export {};

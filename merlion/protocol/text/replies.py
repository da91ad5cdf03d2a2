"""The text forms of replies are here, except those that are templates in the catalogue."""

from collections.abc import Iterator
from functools import singledispatch

from msgspec.structs import asdict

from merlion.poker import Move, PostKind
from merlion.protocol import replies as r
from merlion.protocol.catalogue import BY_WORD
from merlion.protocol.rows import ActionRow, CashRow, GameRow, GameState, PastHand, TournamentRow
from merlion.protocol.text import admin, clubs, phrases
from merlion.protocol.text.colour import BOLD, RED, cards, marked
from merlion.protocol.text.game_list import game_lines, variant_lines
from merlion.protocol.text.help import help_lines
from merlion.protocol.text.layout import columns, filled_columns, shortened
from merlion.protocol.text.tournaments import deal_lines, level_lines, offer_line, run_lines

_SPARKS = "▁▂▃▄▅▆▇█"
_GRAPH_COLUMNS = 70


@singledispatch
def reply_lines(reply: r.Reply, channel: str) -> Iterator[str]:
    """Yield a reply's lines: from its entry's template, unless its class registers a function."""
    yield from BY_WORD[channel].text.format_map(asdict(reply)).splitlines()


for _text_form in (
    help_lines,
    *(admin.invited, admin.new_invitation, admin.invitations, admin.accounts),
    *(admin.sanctions, admin.private_games, admin.health),
    *(clubs.club_list, clubs.club_info, clubs.enrolled, clubs.club_invitation),
    *(clubs.scheduled, clubs.leaderboard),
):
    reply_lines.register(_text_form)


@reply_lines.register
def _error(reply: r.Error, channel: str) -> Iterator[str]:
    yield f"{marked(RED, 'Error:')} {phrases.with_hint(reply.message, reply.hint)}"


@reply_lines.register
def _profile(reply: r.Profile, channel: str) -> Iterator[str]:
    elsewhere = f", besides those at {', '.join(reply.games)}" if reply.games else ""
    yield f"You are {reply.name}, with {reply.chips:,} chips{elsewhere}."
    if reply.hosting:
        yield f"You are the host of {', '.join(reply.hosting)}."


@reply_lines.register
def _signed_in(reply: r.SignedIn, channel: str) -> Iterator[str]:
    yield from _profile(reply, channel)
    if not reply.registered:
        yield f"To come back as {reply.name}, type: resume {reply.token}"
    if reply.needs_password:
        yield "That password has now been used. Type 'password' to set your own."
    if channel == "password":
        yield "Your password is changed, and your old tokens no longer work."
    elif not reply.games:
        yield "'list' shows the games, and 'join GAME' takes a seat."


@reply_lines.register
def _games(reply: r.GameList, channel: str) -> Iterator[str]:
    return game_lines(reply.games)


@reply_lines.register
def _subscribed(reply: r.Subscribed, channel: str) -> Iterator[str]:
    if reply.on:
        yield from game_lines(reply.games)
        yield "You will be told as these change. 'subscribe off' stops that."
    else:
        yield "You will not be told when the games change."


@reply_lines.register
def _variants(reply: r.VariantList, channel: str) -> Iterator[str]:
    for number, rules in enumerate(reply.rules):
        if number:
            yield ""
        yield marked(BOLD, rules.title)
        yield from phrases.paragraph(rules.summary)
    if not reply.rules:
        rows = [(row.name, row.title, str(row.max_seats)) for row in reply.variants]
        yield from columns([("Variant", "", "Seats"), *rows], "<<>")
        yield "'rules VARIANT' explains one, and 'host VARIANT' opens a table of it."


@reply_lines.register
def _chosen(reply: r.Chosen, channel: str) -> Iterator[str]:
    if channel == "straddle":
        yield f"You will {'' if reply.on else 'not '}straddle at {reply.table}."
    elif reply.on:
        yield f"You will run it twice at {reply.table}, if the others in the hand agree."
    else:
        yield f"You will run it once at {reply.table}."


@reply_lines.register
def _sat_out(reply: r.SatOut, channel: str) -> Iterator[str]:
    if reply.at_big_blind:
        yield f"You sit out at {reply.game} when the big blind reaches you. 'back' cancels that."
    else:
        yield f"You are sitting out at {reply.game} until you type 'back'."


@reply_lines.register
def _info(reply: r.GameInfo, channel: str) -> Iterator[str]:
    if reply.runs and reply.runs[0].title != reply.game:
        yield marked(BOLD, reply.runs[0].title)
    yield from game_lines(reply.runs)
    for row in (row for row in reply.runs if row.names):
        where = f" in {row.id}:{row.run}" if len(reply.runs) > 1 else ""
        others = " and others" * (len(row.names) < _players_in(row))
        yield f"Players{where}: {', '.join(row.names)}{others}."
    # Some of these repeat a sentence of the summary, and add what to type.
    details = list(variant_lines(reply.runs[0])) if reply.runs else []
    yield from (line for line in reply.summary if not any(line[:-1] in each for each in details))
    yield from details
    if reply.structure:
        yield from level_lines(reply.structure)
    for row in reply.runs:
        if isinstance(row, TournamentRow):
            yield from run_lines(row)
        for request in row.requests if isinstance(row, CashRow) else ():
            what = "a seat, with" if request.kind == "seat" else "a top-up of"
            yield f"{request.name} waits for the host to approve {what} {request.chips:,} chips."
    if reply.host:
        names = (name + " (offline)" * (name not in reply.connected) for name in reply.members)
        yield f"Hosted by {reply.host}. Let in so far: {', '.join(names)}."


def _players_in(row: GameRow) -> int:
    return row.players_left if isinstance(row, TournamentRow) else row.players


@reply_lines.register
def _previewed(reply: r.Previewed, channel: str) -> Iterator[str]:
    yield from reply.summary
    if reply.structure:
        yield from level_lines(reply.structure)
        about = phrases.duration(max(60, 60 * round(reply.likely_seconds / 60)))
        yield f"With {reply.players:,} players and no rebuys, it should last about {about}."
        yield phrases.prizes(reply.pool, reply.prizes[:10], len(reply.prizes))
    yield "'host' with the same options makes it."


@reply_lines.register
def _homes(reply: r.HomeList, channel: str) -> Iterator[str]:
    rows = [
        (row.game, shortened(row.title, 30), row.kind, phrases.moment(at) if at else "open")
        for row in reply.games
        for at in [row.closed_at]
    ]
    if not rows:
        yield "You have no home games. 'host' makes one."
        return
    yield from columns([("Code", "Title", "Kind", "Closed"), *rows], "<<<<")
    yield "'ledger CODE' has a cash game's results, and 'standings CODE' a tournament's."


@reply_lines.register
def _seats(reply: r.SeatChoices, channel: str) -> Iterator[str]:
    yield f"Free seats: {', '.join(map(str, reply.free)) or 'none'}."
    least, most = reply.buy_in
    span = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    source = "of the table's own chips" if reply.own_chips else "from your bankroll"
    seat = f" seat {reply.free[0]}" if reply.free else ""
    yield f"You can bring {span} {source}, as in 'join {reply.game} {most}{seat}'."
    if reply.needs_approval:
        yield "The host approves each seat."


@reply_lines.register
def _ledger(reply: r.TableLedger, channel: str) -> Iterator[str]:
    chips = "the table's own chips" if reply.own_chips else "bankroll chips"
    yield marked(BOLD, f"{reply.title}{'' if reply.is_open else ' (closed)'}, in {chips}")
    rows = [
        (
            row.name,
            *(
                f"{n:,}" if row.is_player else ""
                for n in (row.bought_in, row.cashed_out, row.stack)
            ),
            f"{row.net:+,}",
            f"{row.corrected:+,}" if row.corrected else "",
        )
        for row in reply.rows
    ]
    heading = ("Player", "Bought in", "Cashed out", "Stack", "Net", "Corrected")
    yield from filled_columns([heading, *rows], "<>>>>>") if rows else ["Nobody has bought in."]
    for made in reply.corrections:
        yield f"{phrases.moment(made.time)}: {phrases.correction(made.host, made.name, made.chips)}"


@reply_lines.register
def _removed(reply: r.Removed, channel: str) -> Iterator[str]:
    yield f"That player is out of {reply.game}, and cannot come back."
    if reply.forfeited:
        yield "Their stack is forfeit, and their entry stays in the pool."


@reply_lines.register
def _hosted(reply: r.Hosted, channel: str) -> Iterator[str]:
    code = marked(BOLD, reply.game)
    if reply.club:
        yield f"Its code is {code}. Members of the club see it there, and nobody else can use it."
    else:
        yield f"Your invite code is {code}. It works in the browser too."
    yield f"You and your friends each type 'join {reply.game}'. Then you type 'start'."
    yield "You can also 'edit', 'pause', 'remove NAME' and 'close'. 'help all' has the rest."


@reply_lines.register
def _displayed(reply: r.Displayed, channel: str) -> Iterator[str]:
    yield f"Cards now look like this: {cards(('As', 'Kh', 'Qd', 'Jc'))}"


@reply_lines.register
def _graph(reply: r.ResultsGraph, channel: str) -> Iterator[str]:
    if not reply.big_blinds:
        yield "You have not finished a hand yet."
        return
    totals = (0, *reply.big_blinds)
    low, high, count = min(totals), max(totals), min(len(totals), _GRAPH_COLUMNS)
    shown = (totals[n * (len(totals) - 1) // (count - 1)] for n in range(count))
    yield "".join(_SPARKS[round(7 * (total - low) / (high - low or 1))] for total in shown)
    span = f"{low:+,.1f} to {high:+,.1f}"
    yield f"Hands: {len(totals) - 1:,}. Big blinds: {totals[-1]:+,.1f}, ranging from {span}."


@reply_lines.register
def _run_joined(reply: r.RunJoined, channel: str) -> Iterator[str]:
    yield f"You have joined {reply.game}:{reply.run}. 'fold' brings a new hand, even out of turn."
    if reply.starts_in_seconds:
        yield f"It starts in {phrases.duration(reply.starts_in_seconds)}."


@reply_lines.register
def _entered(reply: r.Entered, channel: str) -> Iterator[str]:
    yield f"You have entered {reply.game}:{reply.run}."
    if reply.state == GameState.REGISTERING:
        seconds = reply.starts_in_seconds
        unscheduled = "when its host says" if reply.start == "host" else "when it is full"
        when = unscheduled if seconds is None else f"in {phrases.duration(seconds)}"
        yield f"It starts {when}. Until then, 'leave {reply.game}' refunds your entry."


@reply_lines.register
def _joined(reply: r.Joined, channel: str) -> Iterator[str]:
    if reply.needs_approval:
        yield f"You have asked the host for a seat at {reply.game}."
    elif reply.waiting:
        yield f"You are number {reply.waiting} on the waiting list for {reply.game}."
    else:
        yield f"You have seat {reply.seat} at {reply.game}."


@reply_lines.register
def _left(reply: r.Left, channel: str) -> Iterator[str]:
    if reply.after_hand:
        yield f"You leave {reply.game} when this hand ends."
    else:
        yield f"You have left {reply.game}."


@reply_lines.register
def _topped_up(reply: r.ToppedUp, channel: str) -> Iterator[str]:
    price = f" for {reply.price:,}" if reply.price else ""
    if reply.needs_approval:
        yield f"You have asked the host for {reply.chips:,} chips."
    else:
        yield f"You add {reply.chips:,} chips{price}{' when this hand ends' * reply.after_hand}."


@reply_lines.register
def _standings(reply: r.StandingsPage, channel: str) -> Iterator[str]:
    yield from phrases.standings(reply.standings)
    if reply.found > len(reply.standings):
        shown = f"{len(reply.standings):,} of {reply.found:,} shown."
        yield f"{shown} 'standings GAME OFFSET LIMIT' shows others."
    if type(reply) is r.StandingsPage:
        yield f"These are the stacks. 'ledger {reply.game}' shows who is up and who is down."


@reply_lines.register
def _tournament_standings(reply: r.TournamentStandings, channel: str) -> Iterator[str]:
    yield from _standings(reply, channel)
    has_started = reply.state not in (GameState.ANNOUNCED, GameState.REGISTERING)
    own = f" You are {phrases.ordinal(reply.place)}." if reply.place and has_started else ""
    is_in_play = reply.state in (GameState.RUNNING, GameState.PAUSED)
    left = f", with {reply.players_left:,} of {reply.total:,} left" if is_in_play else ""
    yield f"{reply.game}:{reply.run} is {reply.state}{left}.{own}"
    yield f"Pool {reply.pool:,}. Places paid: {reply.places_paid:,}."
    offline = [row.name for row in reply.standings if row.stack and not row.connected]
    if offline and reply.state != GameState.FINISHED:
        yield f"Offline: {', '.join(offline)}."
    if reply.next_level_seconds is not None:
        yield (
            f"Stacks: average {reply.average_stack:,}, largest {reply.largest_stack:,}, "
            f"smallest {reply.smallest_stack:,}."
        )
        yield (
            f"Level {reply.level}: blinds {phrases.stakes(reply.blinds, reply.ante)}, "
            f"for {phrases.duration(reply.next_level_seconds)} more."
        )
    if reply.break_seconds is not None:
        yield f"The break ends in {phrases.duration(reply.break_seconds)}."
    yield from (offer_line(offer, reply.game) for offer in reply.offers)
    if reply.deal:
        yield from deal_lines(reply.deal)


@reply_lines.register
def _league_standings(reply: r.LeagueStandings, channel: str) -> Iterator[str]:
    yield from _standings(reply, channel)
    if own := reply.own:
        place = phrases.ordinal(own.place) if own.place else "not ranked"
        yield f"You are {place}, with {own.score:+,} from {own.hands:,} hands."
    if reply.seconds_left:
        yield f"{reply.game}:{reply.run} ends in {phrases.duration(reply.seconds_left)}."


@reply_lines.register
def _results(reply: r.PastFinishes, channel: str) -> Iterator[str]:
    rows = [
        (
            f"{row.game}:{row.run}",
            phrases.moment(row.finished_at),
            f"{phrases.ordinal(row.place)} of {row.players:,}" if row.place else "not ranked",
            f"paid {row.spent:,}, won {row.prize + row.bounties:,}"
            if row.entries
            else f"score {row.score:+,}",
        )
        for row in reply.results
    ]
    heading = ("Run", "Finished", "Place", "Result")
    yield from columns([heading, *rows], "<<><") if rows else ["You have no results yet."]


@reply_lines.register
def _statistics(reply: r.Statistics, channel: str) -> Iterator[str]:
    def figure(value: float | None, form: str) -> str:
        return "-" if value is None else form.format(value)

    rows = [
        ("Hands", f"{reply.hands:,}"),
        ("Big blinds per 100", figure(reply.bb_per_100, "{:+,.1f}")),
        ("Entered the pot (VPIP)", figure(reply.vpip, "{:.1f}%")),
        ("Raised before the flop", figure(reply.pfr, "{:.1f}%")),
        ("Bets and raises per call", figure(reply.aggression, "{:.2f}")),
        ("Showdowns won", f"{reply.showdowns_won:,} of {reply.showdowns:,}"),
    ]
    yield from columns(rows, "<>")


@reply_lines.register
def _done(reply: r.Done, channel: str) -> Iterator[str]:
    yield reply.text
    if isinstance(reply, r.PasswordReset):
        yield f"They can log in once, with: {reply.password}"


@reply_lines.register
def _who(reply: r.Crowd, channel: str) -> Iterator[str]:
    rows = [
        (row.name or "-", row.address, "muted" * row.muted, ", ".join(row.games))
        for row in reply.visitors
    ]
    yield from columns([("Player", "Address", "", "Games"), *rows], "<<<<")
    yield f"Shown: {len(rows):,} of {reply.connections:,} connections."


@reply_lines.register
def _log(reply: r.Acts, channel: str) -> Iterator[str]:
    lines = [f"{phrases.moment(row.time)}, {row.operator}: {row.act}" for row in reply.acts]
    yield from reversed(lines or ["No operator has done anything yet."])


@reply_lines.register
def _history(reply: r.PastHands, channel: str) -> Iterator[str]:
    if not reply.hands:
        yield "You have not finished a hand yet."
    # Oldest first, which leaves the newest beside the cursor.
    for hand in reversed(reply.hands):
        yield from _past_hand(hand)


def _past_move(row: ActionRow, hand: PastHand) -> str:
    if hand.bring_in and row is hand.actions[0] and row.action == Move.CALL:
        return f"brings it in for {row.added:,}"
    return phrases.move(row.action, row.amount, row.added)


def _past_hand(hand: PastHand) -> Iterator[str]:
    names = {row.seat: row.name for row in hand.seats}
    net = sum(row.stack - row.starting_stack for row in hand.seats if row.seat == hand.seat)
    yield f"Hand {hand.hand} at {hand.table}: {cards(hand.cards)}, {net:+,}"
    details = [f"{hand.rules.title}{', a bomb pot' * hand.bomb_pot}."]
    details += [f"{names[p.seat]} straddles." for p in hand.posts if p.kind == PostKind.STRADDLE]
    for number, each_round in enumerate(hand.rules.rounds):
        moves = [
            f"{names[row.seat]} {phrases.draw(row.count)}"
            + (f" ({cards(row.drawn)} for {cards(row.discards)})" if row.drawn else "")
            for row in hand.draws
            if row.round == number
        ] + [
            f"{names[row.seat]} {_past_move(row, hand)}"
            for row in hand.actions
            if row.round == number
        ]
        if moves:
            details.append(f"{each_round.name.capitalize()}: {', '.join(moves)}.")
    for label, board in (("Board", hand.board), ("Second board", hand.second_board)):
        if board:
            details.append(f"{label}: {cards(board)}.")
    for row in hand.seats:
        if (row.cards or row.up) and row.seat != hand.seat:
            verb = "shows" if row.cards else "had face up"
            details.append(f"{row.name} {verb} {cards(row.cards or row.up)}.")
    for detail in (*details, *phrases.winnings(hand.pots, names)):
        yield f"  {detail}"

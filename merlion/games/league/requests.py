"""The commands that mean a player's present hand."""

from merlion.games.league.ladder import Member
from merlion.games.league.run import LeagueRun
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.replies import TableReply

DOUBLED_FOLD_SECONDS = 0.5


def in_present_hand(run: LeagueRun, member: Member, command: c.TableCommand) -> TableReply:
    now, deal = run.clock.seconds(), member.deal
    names_its_hand = isinstance(command, c.BettingCommand) and (command.hand, command.turn) != (
        None,
        None,
    )
    is_hasty = now - member.last_fold_at < DOUBLED_FOLD_SECONDS
    if isinstance(command, c.Fold) and is_hasty and not names_its_hand:
        raise Refusal(
            Code.STALE_TURN, "You have only just folded. Send it again to fold this hand."
        )
    if deal is None:
        code = Code.STALE_TURN if names_its_hand else Code.NOT_ALLOWED
        raise Refusal(code, "You are not in a hand just now.")

    table, seat = deal.table, deal.seats[member]
    match command:
        case c.Say():
            table.say(member.occupant.name, command.text)
        case c.Look():
            table.brief(seat)
        case c.Fold() if (
            command.turn is None and table.dealer and table.dealer.hand.actor != seat.number
        ):
            if command.hand not in (None, table.dealer.hand_id):
                raise Refusal(Code.STALE_TURN, "That hand is over.")
            if not deal.can_fold_early(member):
                raise Refusal(Code.ILLEGAL_ACTION, "You can fold early only when you face a bet.")
            seat.time_outs_in_a_row = 0
            deal.give_up(member)
        case c.BettingCommand():
            table.answer(seat, command)
        case _:
            raise Refusal(Code.NOT_ALLOWED, "Every hand in a league starts with a full stack.")
    if isinstance(command, c.Fold):
        member.last_fold_at = now
    return TableReply(**table.address)

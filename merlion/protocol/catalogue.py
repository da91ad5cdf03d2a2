"""This is the one table of commands. Parsing, `help`, the schema and the reference page read it.

An entry gives a command's words, its class, its reply and that reply's text form. To find its
handler, search for `@handles(c.TheCommand`, or else for the nearest base class that has one.
The base class also says where to look:

    GameCommand, TableCommand   lobby/game_commands.py finds the game, whose own handler runs
    HostCommand                 lobby/host_commands.py
    OperatorCommand             lobby/admin/
    those in clubs.py           lobby/clubs/
    any other                   lobby/, in the object that holds what the command needs

A command is refused before sign-in unless it derives from `PublicCommand`.
"""

from merlion.protocol import commands as c
from merlion.protocol import replies as r
from merlion.protocol.arguments import (
    read_correct,
    read_create,
    read_deal,
    read_draw,
    read_history,
    read_join,
    read_on_or_off,
    read_raise,
    read_sit_out,
    read_style,
)
from merlion.protocol.club_catalogue import CLUB_ENTRIES
from merlion.protocol.entry import Entry
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.host_words import read_edit, read_host
from merlion.protocol.plain_text import did_you_mean, quoted
from merlion.protocol.rows import HelpRow

CATALOGUE = (
    Entry("guest NAME", c.Guest, r.SignedIn, "Sign in under a new name"),
    Entry(
        "register NAME PASSWORD", c.Register, r.SignedIn, "Make an account, or keep your guest name"
    ),
    Entry("login NAME PASSWORD", c.Login, r.SignedIn, "Sign in to your account"),
    Entry("resume TOKEN", c.Resume, r.SignedIn, "Sign in again, and take back your seats"),
    Entry(
        "password OLD NEW",
        c.Password,
        r.SignedIn,
        "Change your password, and revoke old tokens",
        details="Type 'password' alone to be asked for both, unseen.",
    ),
    Entry(
        "invitation INVITATION", c.Invitation, r.Invited, "Give an invitation, before signing up"
    ),
    Entry("claim INVITATION", c.Claim, r.Done, "Become the room's first admin"),
    Entry("logout", c.Logout, r.Reply, "Quit, and revoke all your tokens"),
    Entry("me", c.Me, r.Profile, "Show your name and your chips"),
    Entry("list", c.ListGames, r.GameList, "List the games", ("ls", "games")),
    Entry(
        "subscribe [ON]",
        c.Subscribe,
        r.Subscribed,
        "Be told when the list of games changes: on or off",
        read_words=read_on_or_off,
    ),
    Entry(
        "variants [VARIANT]",
        c.Variants,
        r.VariantList,
        "List the kinds of poker, or give one's rules",
        ("rules",),
    ),
    Entry("info GAME", c.Info, r.GameInfo, "Describe a game, with its levels or host", ("i",)),
    Entry(
        "join GAME [CHIPS] [SEAT]",
        c.Join,
        r.Joined | r.RunJoined | r.Entered,
        "Take a seat, or enter a run",
        ("j", "sit"),
        details="For example: join main 150, or join main seat 3",
        read_words=read_join,
    ),
    Entry("seats GAME", c.Seats, r.SeatChoices, "Show a cash table's free seats, and your buy-in"),
    Entry("ledger [GAME]", c.Ledger, r.TableLedger, "Show who is up and down at a cash table"),
    Entry("leave [GAME] [confirm]", c.Leave, r.Left, "Give up your seat or your entry"),
    Entry(
        "watch GAME [PLAYER]",
        c.Watch,
        r.GameReply,
        "Watch a game, or follow a player",
        ("w",),
        text="You are watching {game}. 'unwatch' stops.",
    ),
    Entry(
        "unwatch [GAME]",
        c.Unwatch,
        r.GameReply,
        "Stop watching",
        text="You have stopped watching {game}.",
    ),
    Entry("look", c.Look, r.TableReply, "Show the table", ("l",)),
    Entry("fold", c.Fold, r.TableReply, "Give up the hand; in a league, even early", ("f",)),
    Entry("check", c.Check, r.TableReply, "Pass, with nothing to call", ("k", "x")),
    Entry("call [PRICE]", c.Call, r.TableReply, "Match the bet, or check if there is none", ("c",)),
    Entry("bet AMOUNT", c.Raise, r.TableReply, "The same as raise", ("b",), read_words=read_raise),
    Entry(
        "raise AMOUNT",
        c.Raise,
        r.TableReply,
        "Bet or raise to this total for the street",
        ("r",),
        read_words=read_raise,
    ),
    Entry(
        "allin",
        c.AllIn,
        r.TableReply,
        "Put in your whole stack",
        ("ai", "all-in", "all in", "shove"),
    ),
    Entry(
        "draw [CARDS]",
        c.Draw,
        r.TableReply,
        "Swap these cards at a draw; with none, stand pat",
        ("d", "discard", "pat", "stand pat"),
        details="For example: draw Ks 10h",
        read_words=read_draw,
    ),
    Entry("show", c.Show, r.TableReply, "Turn up your cards from the hand just ended"),
    Entry(
        "straddle [ON]",
        c.Straddle,
        r.Chosen,
        "Straddle when left of the big blind: on or off",
        read_words=read_on_or_off,
    ),
    Entry(
        "twice [ON]",
        c.Twice,
        r.Chosen,
        "Agree to run the board twice: on or off",
        read_words=read_on_or_off,
    ),
    Entry(
        "sitout [WHEN]",
        c.SitOut,
        r.SatOut,
        "Stop playing hands, but keep your seat",
        ("sit out",),
        details="At a cash table, 'sitout blind' plays on until the big blind would be yours.",
        read_words=read_sit_out,
    ),
    Entry(
        "back",
        c.Back,
        r.GameReply,
        "Come back after sitting out",
        ("sit in",),
        text="You are back at {game}.",
    ),
    Entry(
        "topup [CHIPS]",
        c.TopUp,
        r.ToppedUp,
        "Add chips to your stack, or rebuy in a tournament",
        ("t", "top up", "rebuy"),
    ),
    Entry("addon", c.AddOn, r.ToppedUp, "Buy a tournament's add-on", ("add-on", "add on")),
    Entry(
        "deal CHOICE",
        c.MakeDeal,
        r.GameReply,
        "At a final table: icm, chips, accept or decline",
        ("chop",),
        details="'deal icm' or 'deal chips' proposes a way to share the prizes. Play waits, and "
        "the tournament ends if all who are left answer 'deal accept'.",
        read_words=read_deal,
    ),
    Entry(
        "say TEXT", c.Say, r.TableReply, "Talk to the table, or to all who await a start", ("s",)
    ),
    Entry(
        "standings GAME [OFFSET] [LIMIT]",
        c.Standings,
        r.StandingsPage | r.TournamentStandings | r.LeagueStandings,
        "Rank a game's players",
        ("st",),
    ),
    Entry(
        "history [LIMIT] [GAME]",
        c.History,
        r.PastHands,
        "Show your latest hands, in one game or all",
        ("hh",),
        read_words=read_history,
    ),
    Entry("homes", c.Homes, r.HomeList, "List your home games, open and closed"),
    Entry("results [LIMIT]", c.Results, r.PastFinishes, "Show your latest finishes"),
    Entry("stats [GAME]", c.Stats, r.Statistics, "Show how you have played, in one game or all"),
    Entry("graph [GAME]", c.Graph, r.ResultsGraph, "Draw your results over your latest hands"),
    Entry(
        "host [OPTIONS]",
        c.Host,
        r.Hosted,
        "Make a private game, and get its invite code",
        details="Options, in any order: cash or tournament; a variant, or several for a mix; "
        "slow, normal or fast; seats N; npcs N; for cash, blinds such as 5/10, ante N, own chips, "
        "approve, straddle, twice and bomb N, for a bomb pot every N hands; "
        "for a tournament, entry N and stack N. "
        "Any other key of the config goes as KEY=VALUE. For example: host tournament fast "
        "payouts=50/30/20 rebuys=2 title=Friday night. 'host again' repeats your last game.",
        read_words=read_host,
    ),
    Entry(
        "preview [OPTIONS]",
        c.Preview,
        r.Previewed,
        "Describe what 'host' would make, and its prizes",
        details="It takes the options of 'host', and 'people N' for the number that you expect.",
        read_words=read_host,
    ),
    Entry(
        "edit [GAME] OPTIONS",
        c.Edit,
        r.GameReply,
        "Change your home game's settings",
        ("set",),
        text="The settings of {game} are changed. 'info {game}' shows them.",
        details="It takes the options of 'host', as in: edit 5/10 ante=1. A cash game changes "
        "between hands, and a tournament only before its start.",
        read_words=read_edit,
    ),
    Entry(
        "start [GAME]",
        c.Start,
        r.GameReply,
        "Start your home game, or end its pause",
        ("unpause",),
        text="{game} is running. 'pause' holds it.",
    ),
    Entry(
        "pause [GAME]",
        c.Pause,
        r.GameReply,
        "Pause your home game after this hand",
        text="{game} is paused. 'start' goes on with it.",
    ),
    Entry(
        "remove PLAYER [GAME]",
        c.Remove,
        r.Removed,
        "Put someone out; a tournament stack is forfeit",
        details="They cannot come back. A cash stack, or an entry before the start, is returned. "
        "In a tournament under way they lose their chips, and their entry stays in the pool.",
    ),
    Entry(
        "handover PLAYER [GAME]",
        c.HandOver,
        r.GameReply,
        "Make someone else your home game's host",
        ("hand over",),
        text="{game} has its new host.",
    ),
    Entry(
        "approve PLAYER [GAME]",
        c.Approve,
        r.GameReply,
        "Grant a request for a seat or a top-up",
        text="The request at {game} is granted.",
    ),
    Entry(
        "deny PLAYER [GAME]",
        c.Deny,
        r.GameReply,
        "Turn down a request for a seat or a top-up",
        text="The request at {game} is turned down.",
    ),
    Entry(
        "correct PLAYER CHIPS [GAME]",
        c.Correct,
        r.GameReply,
        "Add own chips to a stack, or take some off",
        text="The stack at {game} is corrected, once any hand that it is in has ended.",
        details="For example: correct Ann +50, or correct Bob -50",
        read_words=read_correct,
    ),
    Entry(
        "addtime MINUTES [GAME]",
        c.AddTime,
        r.GameReply,
        "Lengthen the level or the break; -2 shortens it",
        ("add time",),
        text="The clock of {game} is changed.",
    ),
    Entry(
        "setlevel LEVEL [GAME]",
        c.SetLevel,
        r.GameReply,
        "Move your tournament to the start of a level",
        ("level", "set level"),
        text="The level of {game} is changed, from the next hand.",
    ),
    Entry(
        "cancel [GAME]",
        c.Cancel,
        r.GameReply,
        "End your game's run early",
        text="The run of {game} is ending.",
    ),
    Entry(
        "close [GAME]",
        c.Close,
        r.GameReply,
        "End your home game, and return its chips",
        text="{game} is closed.",
    ),
    Entry(
        "display STYLE",
        c.Display,
        r.Displayed,
        "At a terminal: colour, or plain for ASCII",
        details="In telnet and at the console, 'editing on' and 'editing off' switch line editing.",
        read_words=read_style,
    ),
    Entry(
        "help [COMMAND]",
        c.Help,
        r.HelpPage,
        "Explain a first hand, a command, or 'all'",
        ("h", "?"),
    ),
    Entry("quit", c.Quit, r.Reply, "Disconnect, and leave all but tournaments", ("exit",)),
    Entry("ping", c.Ping, r.Reply, "Check that the room is there", text="The room is here."),
    *CLUB_ENTRIES,
    Entry("who [SEARCH]", c.Who, r.Crowd, "List who is on, or search them"),
    Entry("kick PLAYER [REASON]", c.Kick, r.Done, "Disconnect a player"),
    Entry("mute PLAYER [MINUTES]", c.Mute, r.Done, "Stop a player's chat"),
    Entry("unmute PLAYER", c.Unmute, r.Done, "Let a player chat again"),
    Entry("ban PLAYER [REASON]", c.Ban, r.Done, "Shut out a player or an address"),
    Entry("unban PLAYER", c.Unban, r.Done, "Let a player or an address back"),
    Entry("broadcast TEXT", c.Broadcast, r.Done, "Tell everyone who is connected"),
    Entry("grant PLAYER CHIPS", c.Grant, r.Done, "Give a player chips"),
    Entry("take PLAYER CHIPS", c.Take, r.Done, "Take chips from a player's bankroll"),
    Entry("accounts [SEARCH]", c.Accounts, r.AccountList, "List the accounts, or search them"),
    Entry("bans", c.Bans, r.SanctionList, "List the bans and mutes"),
    Entry("invite [USES] [DAYS]", c.Invite, r.NewInvitation, "Make an invitation to the room"),
    Entry("invitations", c.Invitations, r.InvitationList, "List the open invitations"),
    Entry("uninvite INVITATION", c.Uninvite, r.Done, "Withdraw an invitation"),
    Entry("private", c.Private, r.PrivateGames, "List the home games and the clubs"),
    Entry("closeclub CLUB", c.CloseClub, r.Done, "Disband a club"),
    Entry("health", c.Health, r.RoomHealth, "Show how the room is doing"),
    Entry("reset PLAYER", c.Reset, r.PasswordReset, "Give a player a one-time password"),
    Entry(
        "create KIND GAME [SETTINGS]",
        c.Create,
        r.Done,
        "Open a game, with the config's keys",
        details="The kind is cash, tournament or fastfold. For example: "
        "create cash high blinds=[50,100] variant=plo",
        read_words=read_create,
    ),
    Entry("reload", c.Reload, r.Done, "Read the config file again"),
    Entry("drain [NODE]", c.Drain, r.Done, "Move a node's games and players to the others"),
    Entry("log [LIMIT]", c.Log, r.Acts, "Show the latest of the operators' acts"),
)

BY_WORD = {word: entry for entry in CATALOGUE for word in (entry.name, *entry.aliases)}


def look_up(word: str) -> Entry:
    entry = BY_WORD.get(word.strip().lower())
    if entry is None:
        hint = did_you_mean(word, (known.name for known in CATALOGUE)) or " Try 'help'."
        raise Refusal(Code.BAD_COMMAND, f"There is no command {quoted(word)}.{hint}")
    return entry


def help_page(topic: str | None) -> r.HelpPage:
    topic = topic and topic.strip().lower()
    if topic == "clubs":
        entries = list(CLUB_ENTRIES)
    elif topic in (None, "", "all", "operator"):
        is_admin = topic == "operator"
        entries = [e for e in CATALOGUE if issubclass(e.command, c.OperatorCommand) == is_admin]
    else:
        entries = [look_up(topic or "")]
    rows = (
        HelpRow(name=e.name, usage=e.usage, summary=e.summary, aliases=e.aliases, details=e.details)
        for e in entries
    )
    return r.HelpPage(topic=topic or None, commands=tuple(rows))

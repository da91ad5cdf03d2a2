"""Making home games, letting people in, the host's commands, and clearing idle games away."""

from merlion.games.cash.game import CashGame
from merlion.games.cash.settings import CashSettings
from merlion.games.ports import Game, HostedGame, Player, Surroundings
from merlion.games.tournament.game import Tournament
from merlion.lobby.allowance import Allowance
from merlion.lobby.directory import Directory
from merlion.lobby.homes.codes import as_code, new_code
from merlion.lobby.homes.home import Home
from merlion.lobby.homes.settings import game_settings
from merlion.lobby.session import Session
from merlion.lobby.settings import RoomSettings
from merlion.lobby.switchboard import Switchboard
from merlion.protocol import commands as c
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import Notice
from merlion.protocol.plain_text import quoted
from merlion.protocol.replies import GameReply, Hosted, Reply
from merlion.timer import Timer

_MINUTE = 60
_CHECKS_FOR_IDLENESS = 10  # in each idle period
_GAMES_MADE_PER_MINUTE = 10


class Homes:
    def __init__(
        self,
        settings: RoomSettings,
        games: Directory,
        switchboard: Switchboard,
        surroundings: Surroundings,
    ) -> None:
        now = surroundings.clock.seconds
        self._settings = settings.home
        self._starting_chips = settings.accounts.starting_chips
        self._games = games
        self._switchboard = switchboard
        self._surroundings = surroundings
        self._homes: dict[str, Home] = {}
        self._codes_used: set[str] = set()
        self._hosted: dict[int, list[str]] = {}
        self._guesses = Allowance(settings.limits.wrong_codes_per_address_minute, _MINUTE, now)
        self._makings = Allowance(_GAMES_MADE_PER_MINUTE, _MINUTE, now)

    def hosted_by(self, player: int) -> tuple[str, ...]:
        return tuple(self._hosted.get(player, ()))

    def get(self, game: Game) -> Home | None:
        return self._homes.get(game.id)

    def find(self, session: Session, name: str) -> Game:
        """A listed game, or the home game whose code this is. Every name a client gives passes."""
        code, player = as_code(name), session.player
        if code is None or self._games.is_listed(name):
            return self._games.find(name)
        home = self._homes.get(code)
        if not (home and player and player.id in home.members):
            # Refused before looking, or a guesser would still learn which guess was right.
            if not self._guesses.spend(session.address):
                raise Refusal(Code.RATE_LIMITED, "Too many wrong codes. Wait a minute.")
            if home is None:
                hint = self._games.hint(name) or " Check it with the host: the game may be over."
                raise Refusal(Code.NOT_FOUND, f"No game has the name or code {quoted(name)}.{hint}")
            self._guesses.refund(session.address)
        if player:
            home.let_in(player)
        return home.game

    def host(self, player: Player, wish: c.Host) -> Hosted:
        self._require_room_for(player)
        code = self._unused_code()
        settings = game_settings(code, wish, self._settings.pace, self._starting_chips)
        if not self._makings.spend(player.id):
            raise Refusal(Code.RATE_LIMITED, "You have made too many games. Wait a minute.")
        game: HostedGame
        if isinstance(settings, CashSettings):
            game = CashGame(settings, self._surroundings, awaits_host=True)
        else:
            game = Tournament(settings, self._surroundings)
        home = self._homes[code] = Home(game, player, Timer(self._surroundings.clock))
        home.let_in(player)
        self._codes_used.add(code)
        self._hosted.setdefault(player.id, []).append(code)
        self._games.add_unlisted(game)
        self._watch_for_idleness(home, 0)
        return Hosted(game=code, run=1, kind=wish.kind)

    def manage(self, session: Session, player: Player, command: c.HostCommand) -> Reply:
        home = self._home_meant(session, player, command.game)
        game = home.game
        run = game.summaries()[0].run
        match command:
            case c.Start():
                game.start()
            case c.Pause():
                game.pause()
            case c.Remove():
                text = f"The host has removed you from {game.id}."
                notice = Notice(game=game.id, run=run, topic="removed", text=text)
                self._switchboard.tell(home.remove(command.player).id, notice)
            case c.Close():
                self._close(home, f"{player.name} has closed {game.id}.")
        return GameReply(game=game.id, run=run)

    def stop(self) -> None:
        for home in self._homes.values():
            home.idleness.cancel()

    def _require_room_for(self, player: Player) -> None:
        held, most = self.hosted_by(player.id), self._settings.games_per_host
        if not most or not self._settings.max_games:
            raise Refusal(Code.NOT_ALLOWED, "This room has no home games.")
        if len(held) >= most:
            message = f"You may host {most} at a time. Close one first: {', '.join(held)}."
            raise Refusal(Code.NOT_ALLOWED, message)
        if len(self._homes) >= self._settings.max_games:
            raise Refusal(Code.UNAVAILABLE, "The room has as many home games as it may. Try later.")

    def _unused_code(self) -> str:
        while True:
            code = new_code(self._surroundings.entropy)
            has_stored_runs = self._surroundings.bank.last_run(code)[0]
            if not (code in self._codes_used or has_stored_runs or self._games.is_listed(code)):
                return code

    def _home_meant(self, session: Session, player: Player, name: str | None) -> Home:
        if name is not None:
            home = self.get(self.find(session, name))
            if home is None or home.host.id != player.id:
                raise Refusal(Code.NOT_ALLOWED, "Only a home game's host can do that.")
            return home
        held = self.hosted_by(player.id)
        if not held:
            raise Refusal(Code.NOT_ALLOWED, "You are not hosting a game. 'host' makes one.")
        if len(held) > 1:
            raise Refusal(Code.BAD_COMMAND, f"You host {', '.join(held)}. Name one of them.")
        return self._homes[held[0]]

    def _watch_for_idleness(self, home: Home, idle_checks: int) -> None:
        """A game is idle while nobody who is connected is playing in it or watching it."""
        board, code = self._switchboard, home.game.id
        if any(p in board.sessions and code in board.whereabouts(p).games for p in home.members):
            idle_checks = 0
        if idle_checks >= _CHECKS_FOR_IDLENESS:
            self._close(home, f"{code} has been closed, since nobody was using it.")
        else:
            seconds = self._settings.idle_seconds / _CHECKS_FOR_IDLENESS
            home.idleness.start(seconds, self._watch_for_idleness, home, idle_checks + 1)

    def _close(self, home: Home, reason: str) -> None:
        """The code stops working at once. The game stays until its last player has been paid."""
        game = home.game
        home.idleness.cancel()
        del self._homes[game.id]
        self._hosted[home.host.id].remove(game.id)
        if not self._hosted[home.host.id]:
            del self._hosted[home.host.id]
        notice = Notice(game=game.id, run=game.summaries()[0].run, topic="closed", text=reason)
        for player in home.members:
            self._switchboard.tell(player, notice)
        game.close().addCallback(lambda _: self._games.remove_unlisted(game))

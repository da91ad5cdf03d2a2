"""These clients each misuse a room on loopback in one way, from addresses all over 127/8."""

import asyncio
import json
import socket
from collections import Counter
from contextlib import closing, suppress
from itertools import count

from tests.net.test_output_limit import HANDSHAKE

CROWDED, PRACTICE = "crowded", "practice"
UNREAD_PATHS = ("/api/schema", "/api/games", "/js/main.js", "/metrics")
PER_ADDRESS = 50
LOGINS = 45
DOWNLOADS = 350

_FULL_PING = b"\x89\xfd" + bytes(4 + 125)


class Player:
    """Sends lines, and reads JSON messages, on one TCP connection."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    def send(self, line):
        self.writer.write(f"{line}\n".encode())

    async def next(self, *channels):
        while True:
            channel, payload = json.loads(await self.reader.readline())["merlion"]
            if channel in channels:
                return channel, payload

    async def ask(self, command):
        self.send(command)
        channel, reply = await self.next(command.split()[0], "error")
        if channel == "error":
            raise RuntimeError(f"{command}: {reply}")
        return reply

    def ignore_the_rest(self):
        self.writer.transport.set_protocol(asyncio.Protocol())

    def close(self):
        self.writer.transport.abort()


class BadClients:
    """Runs every kind of bad client until it is cancelled.

    `prepare` first makes their accounts and histories.
    """

    def __init__(self, ports, spectators):
        self.counts = Counter()
        self._ports = ports
        self._spectators = spectators
        self._addresses = (f"127.1.{n // 250}.{1 + n % 250}" for n in count())
        self._names = (f"G{n}" for n in count())
        self._tokens = []
        self._crowd = []

    async def prepare(self):
        address = next(self._addresses)
        for number in range(LOGINS):
            with closing(await self._player(address)) as member:
                await member.ask(f"register Member{number} secret")
        await asyncio.gather(*(self._play_hands(address, 500) for _ in range(6)))

    async def gather_crowd(self):
        while (missing := self._spectators - len(self._crowd)) > 0:
            address = next(self._addresses)
            guests = (self._guest(address) for _ in range(min(missing, PER_ADDRESS)))
            self._crowd += await asyncio.gather(*guests)
        for spectator in self._crowd:
            await spectator.ask(f"watch {CROWDED}")
            spectator.ignore_the_rest()

    async def run(self):
        pipeliner, pinger, dripper, downloader, club = (next(self._addresses) for _ in range(5))
        await asyncio.gather(
            *(self._pipeline(pipeliner, path) for path in UNREAD_PATHS * 25),
            *(self._ping(pinger) for _ in range(PER_ADDRESS)),
            *(self._drip(dripper) for _ in range(100)),
            *(self._host(next(self._addresses), stays=n % 2) for n in range(6)),
            *(self._download(downloader, self._tokens[n % 6]) for n in range(DOWNLOADS)),
            self._log_in(club),
            self._chat(self._crowd[:100]),
        )

    async def _player(self, address):
        port = self._ports["tcp"]
        return Player(*await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0)))

    async def _guest(self, address):
        guest = await self._player(address)
        guest.token = (await guest.ask(f"guest {next(self._names)}"))["token"]
        return guest

    async def _play_hands(self, address, hands):
        with closing(await self._guest(address)) as guest:
            self._tokens.append(guest.token)
            await guest.ask(f"join {PRACTICE}")
            while hands:
                if (await guest.next("your_turn", "hand_finished"))[0] == "your_turn":
                    guest.send("fold")
                else:
                    hands -= 1
            await guest.ask("quit")

    async def _send_unread(self, kind, address, first, then, seconds):
        """Send `first`, and `then` at intervals. Read nothing, and come back if dropped."""
        loop = asyncio.get_running_loop()
        while True:
            with socket.socket() as link, suppress(OSError):
                link.setblocking(False)
                link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                link.bind((address, 0))
                await loop.sock_connect(link, ("127.0.0.1", self._ports["web"]))
                await loop.sock_sendall(link, first)
                while True:
                    await asyncio.sleep(seconds)
                    await loop.sock_sendall(link, then)
            self.counts[f"{kind} dropped"] += 1
            await asyncio.sleep(1)

    def _pipeline(self, address, path):
        request = f"GET {path} HTTP/1.1\r\nHost: room\r\n\r\n".encode()
        requests = request * (62_000 // len(request))
        return self._send_unread("pipeliners", address, requests, requests, 1)

    def _ping(self, address):
        return self._send_unread("pingers", address, HANDSHAKE, _FULL_PING * 100, 1)

    def _drip(self, address):
        return self._send_unread("drippers", address, b"GET / HTTP/1.1\r\nCookie: ", b"x", 2)

    async def _host(self, address, stays):
        with closing(await self._guest(address)) as host:
            for _ in range(3):
                code = (await host.ask("host tournament plo npcs 99"))["game"]
                await host.ask(f"join {code}")
                await host.ask(f"start {code}")
                self.counts["tournaments"] += 1
            while stays:
                _, turn = await host.next("your_turn")
                host.send(json.dumps({"cmd": "fold", "turn": turn["turn"]}))

    async def _download(self, address, token):
        """Read each response, and ask again at once whatever it said."""
        request = f"GET /api/hands HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        while True:
            reader, writer = await asyncio.open_connection(
                "127.0.0.1", self._ports["web"], local_addr=(address, 0)
            )
            with closing(writer):
                writer.write(request)
                self.counts[f"downloads {(await reader.read()).split()[1].decode()}"] += 1

    async def _log_in(self, address):
        async def log_in(number):
            with closing(await self._player(address)) as member:
                member.send(f"login Member{number} secret")
                channel, _ = await member.next("login", "error")
                self.counts["logins" if channel == "login" else "logins refused"] += 1

        while True:
            await asyncio.gather(*map(log_in, range(LOGINS)))
            await asyncio.sleep(5)

    async def _chat(self, spectators):
        """Send as much chat as each player may."""
        while spectators:
            for spectator in spectators:
                spectator.send(f"say {'x' * 400}")
                await asyncio.sleep(2 / len(spectators))

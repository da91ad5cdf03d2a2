"""The relay is Twisted and Autobahn with no game, which the swarm plays as it does a room.

Each action is encoded once and sent to a table of nine, and then the next seat is asked.
"""

import sys

import msgspec
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.internet import reactor
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver

from merlion.runtime import raise_open_file_limit

SEATS = 9
WHERE = {"game": "big", "run": 1, "table": "big:1/100", "hand": "10000"}
ACTION = WHERE | {"seat": 1, "name": "s0000-1000", "action": "call", "amount": 100, "added": 100}
ACTION |= {"stack": 10_000, "pot": 250, "next": 2, "next_bank_seconds": 30.0}
TURN = WHERE | {"turn": 100_000, "call": 100, "raise": [200, 10_000], "pot": 250, "seconds": 20}


def encode(channel, payload):
    return msgspec.json.encode({"merlion": (channel, payload)})


class Relay:
    """Answers the swarm's commands with fixed messages."""

    def __init__(self, players):
        self._players = players
        self._links = []

    def receive(self, link, data):
        command = msgspec.json.decode(data)
        match command["cmd"]:
            case "guest":
                link.seat = len(self._links)
                self._links.append(link)
                link.send(encode("guest", {"token": str(link.seat)}))
            case "join":
                link.send(encode("join", {}))
                self._players -= 1
                if not self._players:
                    for first in range(0, len(self._links), SEATS):
                        self._ask(first)
            case "resume":
                link.seat = int(command["token"])
                self._links[link.seat] = link
                link.send(encode("resume", {}))
                self._ask(link.seat)
            case "standings":
                link.send(encode("standings", {}))
            case _:
                first = link.seat - link.seat % SEATS
                table, message = self._links[first : first + SEATS], encode("action", ACTION)
                for each in table:
                    each.send(message)
                self._ask(first + (link.seat - first + 1) % len(table))

    def _ask(self, seat):
        self._links[seat].send(encode("your_turn", TURN))


class LineLink(LineOnlyReceiver):
    """Connects one TCP client to the relay."""

    delimiter = b"\n"

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)
        self.send(encode("welcome", {}))

    def send(self, data):
        self.transport.write(data + b"\n")

    def lineReceived(self, line):
        self.factory.relay.receive(self, line)


class WebSocketLink(WebSocketServerProtocol):
    """Connects one WebSocket client to the relay."""

    def onOpen(self):
        self.send(encode("welcome", {}))

    def send(self, data):
        if self.state == self.STATE_OPEN:
            self.sendMessage(data)

    def onMessage(self, payload, isBinary):
        self.factory.relay.receive(self, payload)


def main():
    raise_open_file_limit()
    lines, websockets = Factory.forProtocol(LineLink), WebSocketServerFactory()
    websockets.protocol = WebSocketLink
    lines.relay = websockets.relay = Relay(int(sys.argv[1]))
    for words, factory in (("Browser: http://", websockets), ("Bots: ", lines)):
        port = reactor.listenTCP(0, factory, backlog=1024, interface="127.0.0.1")
        print(f"{words}127.0.0.1:{port.getHost().port}", flush=True)
    reactor.run()


if __name__ == "__main__":
    main()

"""This is a Merlion bot on the standard library alone. docs/protocol.md walks through it.

python bots/simple_bot.py [--game main] [--hands 100] [HOST PORT]
"""

import argparse
import json
import secrets
import socket
import sys
from typing import Any


def decide(turn: dict[str, Any]) -> dict[str, Any]:
    """Raise with a pair that a hole card makes, call small bets, and fold to the rest."""
    ranks = [card[0] for card in turn["cards"] + turn["board"]]
    has_pair = any(ranks.count(card[0]) > 1 for card in turn["cards"])
    if has_pair and turn["raise"] and turn["call"] <= turn["stack"] // 10:
        return {"cmd": "raise", "amount": turn["raise"][0]}
    if has_pair or turn["call"] <= turn["pot"] // 3:
        return {"cmd": "call"}
    return {"cmd": "fold"}


def play(connection: socket.socket, name: str, game: str, hands: int) -> None:
    def send(**command: Any) -> None:
        connection.sendall(json.dumps(command).encode() + b"\n")

    # Commands run in order, so there is no need to wait for the first reply.
    send(cmd="guest", name=name)
    send(cmd="join", game=game)
    played = 0
    for line in connection.makefile("rb"):
        channel, message = json.loads(line)["merlion"]
        if channel == "welcome" and message["match"]:
            hands = sys.maxsize  # A match says when it is over.
        elif channel == "guest":
            name = message["name"]
        elif channel == "your_turn":
            send(**decide(message), turn=message["turn"])
        elif channel == "hand_finished" and played < hands:
            for stack in [seat["stack"] for seat in message["seats"] if seat["name"] == name]:
                played += 1
                print(f"Hand {message['hand']}: {stack} chips", flush=True)
                if played == hands:
                    send(cmd="quit")
        elif channel == "notice" and message["topic"] == "out_of_chips":
            send(cmd="topup")
        elif channel == "game_finished":
            print(f"Finished in place {message['place']}")
            send(cmd="quit")
        elif channel == "error" and message["code"] != "stale_turn":
            sys.exit(message["message"])


def main() -> None:
    parser = argparse.ArgumentParser(description="A small example of a Merlion bot.")
    parser.add_argument("host", nargs="?", default="127.0.0.1")
    parser.add_argument("port", nargs="?", type=int, default=10001)
    parser.add_argument("--name", default=f"bot-{secrets.token_hex(3)}")
    parser.add_argument("--game", default="main")
    parser.add_argument("--hands", type=int, default=100)
    args = parser.parse_args()
    try:
        with socket.create_connection((args.host, args.port)) as connection:
            play(connection, args.name, args.game, args.hands)
    except OSError as error:
        sys.exit(f"No connection to {args.host}:{args.port}: {error.strerror}")


if __name__ == "__main__":
    main()

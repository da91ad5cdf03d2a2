"""This is a bot behind a URL, on the standard library alone.

python bots/web_bot.py 8000
merlion match http://127.0.0.1:8000/ npc:textbook
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


def decide(seat: dict[str, Any]) -> dict[str, Any]:
    """Raise a pocket pair before the flop, and call any bet of up to half the pot."""
    ranks = [card[0] for card in seat["cards"]]
    if seat["raise"] and not seat["board"] and len(ranks) > 1 and ranks[0] == ranks[1]:
        return {"cmd": "raise", "amount": seat["raise"][0]}
    return {"cmd": "call" if seat["call"] <= seat["pot"] // 3 else "fold"}


class Handler(BaseHTTPRequestHandler):
    """This answers each POST with a decision."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        seat = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = json.dumps(decide(seat)).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, in place of a line for each request."""


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()

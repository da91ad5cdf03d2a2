"""The example bot of the first release, which knows only hold'em, must play every variant."""

import sys
import tomllib
from hashlib import sha256

from merlion.poker.variants import VARIANTS
from tests.support.live import BIN, PROJECT, run, serving, write_config
from tests.support.room import NO_LIMITS, cash

BOT = PROJECT / "bots" / "simple_bot.py"
RELEASED_CODE = "26b412493696ade985a9d1af43b742f8046b2599f3bdf9c0e4fe6375923f15a3"


def test_the_bots_code_is_as_released():
    source = BOT.read_text("utf-8")
    assert sha256(source[source.index("import ") :].encode()).hexdigest() == RELEASED_CODE


def test_the_bot_finishes_hands_of_every_variant(tmp_path):
    # With a time-out longer than the test may take, a turn that the bot misses fails it.
    keys = {"seats": 2, "npcs": 1, "npc_mix": "{ caller = 1 }", "pace": 0, "action_seconds": 600}
    game = cash(variant=list(VARIANTS), **keys)
    hands = 4 * len(VARIANTS)  # Heads-up, a mix moves on every two hands.
    config = write_config(tmp_path, NO_LIMITS, game)
    with serving(config) as server:
        address = "127.0.0.1", str(server.ports["tcp"])
        done = run(sys.executable, "-S", BOT, "--name", "Simon", "--hands", str(hands), *address)
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", hands)
    exported = run(BIN / "merlion", "export", "--config", config, "--player", "Simon").stdout
    played = {hand["variant"] for hand in tomllib.loads(exported).values()}
    assert played == {variant.phh_code for variant in VARIANTS.values()}

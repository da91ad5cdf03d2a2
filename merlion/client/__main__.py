"""A match runs a bot's file with `python -m merlion.client FILE HOST PORT`."""

import sys
from pathlib import Path

from merlion.client import ClientError, play
from merlion.client.loading import load_bot

file, host, port = sys.argv[1:]
sys.argv = [file]
try:
    play(load_bot(Path(file)), host=host, port=int(port))
except ClientError as error:
    sys.exit(str(error))

"""This module finds the bot in a Python file."""

import inspect
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

from merlion.client.bot import Bot
from merlion.client.connection import ClientError


def load_bot(path: Path) -> Bot:
    """Return the file's `bot`, or else an instance of the one subclass of Bot that it defines."""
    if not path.is_file():
        raise ClientError(f"There is no file {path}.")
    # Under its own name if that is free, so that pickle and multiprocessing can import it again.
    name = "__merlion_bot__" if path.stem in sys.modules or "." in path.stem else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    if spec is None:
        raise ClientError(f"{path} cannot be imported.")
    # As when the file is run, so that it can import its neighbours.
    sys.path.insert(0, str(path.resolve().parent))
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)

    if isinstance(bot := getattr(module, "bot", None), Bot):
        return bot
    classes = {kind for _, kind in inspect.getmembers(module, inspect.isclass)}
    playable = [kind for kind in classes if issubclass(kind, Bot) and not inspect.isabstract(kind)]
    kinds = [kind for kind in playable if kind.__module__ == name] or playable
    if not kinds:
        raise ClientError(f"{path} has no subclass of merlion.client.Bot with an 'act' method.")
    if len(kinds) > 1:
        names = sorted(kind.__name__ for kind in kinds)
        raise ClientError(f"{path} has {' and '.join(names)}. Choose with: bot = {names[0]}()")
    return kinds[0]()

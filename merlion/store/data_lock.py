"""This lock keeps a second process away from a SQLite room."""

import sys
from collections.abc import Callable
from pathlib import Path

LOCK_FILE = "merlion.lock"


def lock_data(folder: Path) -> Callable[[], None]:
    """Lock a data folder, and return the function that unlocks it.

    Raises BlockingIOError if it is locked already, or another OSError if it cannot be written to.
    """
    if sys.platform == "win32":
        from filelock import FileLock, Timeout

        lock = FileLock(folder / LOCK_FILE)
        try:
            lock.acquire(blocking=False)
        except Timeout as error:
            raise BlockingIOError from error
        return lock.release

    # filelock drops its lock on a fork. This one follows the open file into twistd's daemon.
    import fcntl

    file = (folder / LOCK_FILE).open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file.close

"""Prints setup.cfg's requirements, with the cluster extra's, each pinned to its lower bound."""

from configparser import ConfigParser
from pathlib import Path

if __name__ == "__main__":
    setup = ConfigParser()
    setup.read(Path(__file__).parents[1] / "setup.cfg", encoding="utf-8")
    for lines in (setup["options"]["install_requires"], setup["options.extras_require"]["cluster"]):
        for line in lines.strip().splitlines():
            print(line.replace(">=", "==", 1))

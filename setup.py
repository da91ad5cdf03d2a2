"""This compiles the engine into a wheel, if there is a C compiler. The rest is in setup.cfg.

An editable install stays plain Python, so that an edit takes effect at once.
"""

import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

# Variants, stakes and the records of a hand are left out: programs subclass, compare and hash them.
COMPILED = [
    "betting",
    "dealing",
    "deck",
    "hand_rules",
    "hand_state",
    "moves",
    "opener",
    "player",
    "posting",
    "pots",
    "showdown",
    "whole_numbers",
    "ranking/high",
    "ranking/low",
    "ranking/pairs",
]


def can_compile() -> bool:
    """True if an empty extension builds, which takes both a compiler and Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        command = probe.get_command_obj("build_ext")
        command.build_lib = command.build_temp = folder
        try:
            probe.run_command("build_ext")
        except (BaseError, CCompilerError) as error:
            print(f"The engine will run as plain Python: {error}")
            return False
    return True


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or not can_compile():
        return []
    from mypyc.build import mypycify

    sources = [f"merlion/poker/{name}.py" for name in COMPILED]
    # The project's own settings for mypy name a plugin that the engine does not need.
    options = ["--config-file=", "--ignore-missing-imports"]
    try:
        modules = mypycify([*options, *sources], group_name="merlion.poker.engine")
    except SystemExit:
        # A later attrs or msgspec may bring a type error, which should not stop an install.
        print("The engine will run as plain Python, since mypyc refused it.")
        return []
    for module in modules:
        # Nor should a later compiler's new warning.
        module.extra_compile_args = [arg for arg in module.extra_compile_args if arg != "-Werror"]
    return modules


setup(ext_modules=extensions())

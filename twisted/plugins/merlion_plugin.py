"""This plugin adds the `merlion` subcommand to twistd and twist."""

from twisted.application.service import ServiceMaker

merlion = ServiceMaker("Merlion", "merlion.plugin", "A play-money poker server.", "merlion")

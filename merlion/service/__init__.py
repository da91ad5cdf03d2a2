"""The wiring: the only code that meets the real reactor, disk and random generator."""

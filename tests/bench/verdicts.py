"""The benchmarks print their figures beside their targets through this module."""


class Verdicts:
    """Prints each figure, and remembers whether any target was missed."""

    def __init__(self):
        self.exit_status = 0

    def report(self, line, is_met):
        print(line if is_met else f"{line}  MISSED", flush=True)
        self.exit_status |= not is_met

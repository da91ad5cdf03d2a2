"""Printing figures beside their targets."""


class Verdicts:
    def __init__(self):
        self.exit_status = 0

    def report(self, line, is_met):
        print(line if is_met else f"{line}  MISSED", flush=True)
        self.exit_status |= not is_met

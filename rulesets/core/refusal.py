class Refusal(Exception):
    """A command that can't be carried out. Its message is written for the person who gave it."""


class Stale(Refusal):
    """A command that answers a turn or a question that has already passed."""

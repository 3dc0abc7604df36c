"""Every rule of the domain. A page and a command call the same function."""


class Refused(Exception):
    """A request that breaks a rule. The message is for the person who made it."""

"""The error for input that a person can mend, which commands, jobs and the API show as it is."""


class InputError(Exception):
    """Bad input. The message names the cause and, where there is one, the cure."""

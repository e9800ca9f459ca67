"""The one error that front ends show as a sentence instead of a traceback."""


class UserError(Exception):
    """Something the operator can mend. The message names the cause, in their language."""

"""Why an action changed nothing. Nothing here needs Django, so the games' rules can use it."""

from enum import StrEnum


class Illegal(Exception):
    """A game's rules say no. The caller, who knows the language, words it as a `Refused`."""

    def __init__(self, reason: StrEnum, *values: str) -> None:
        super().__init__(reason, *values)
        self.reason = reason
        self.values = values


class Refused(Exception):
    """An action that changed nothing, with a stable `code` and the `values` in its wording.

    Its text is for the player, in their language. A view may catch it to show the text in place;
    otherwise it becomes an error page or toast.
    """

    status = 422

    def __init__(self, wording: object, code: str, **values: object) -> None:
        super().__init__(str(wording) % values if values else str(wording))
        self.code = code
        self.values = values


class Stale(Refused):
    """A repeat, or an action from a page that shows an earlier step."""

    status = 409

    def __init__(self, wording: object) -> None:
        super().__init__(wording, "stale")

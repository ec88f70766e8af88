"""A game's terms, as a client asks for them and is told them."""

from typing import Any, Literal

from pydantic import Field

from core.api.shapes import Body, Reply
from games import models
from games.rules.clocks import CLOCKS, DEFAULT_CLOCK

Board = Literal["standard", "random"]


class Wish(Body):
    dictionary: str = Field(max_length=20, examples=["en-us"])
    """A code from `/dictionaries`."""
    board: Board = "standard"
    clock: str = Field(DEFAULT_CLOCK.code, max_length=20, json_schema_extra={"enum": [*CLOCKS]})
    """Time for each turn, that with a bank, or a live game's minutes plus seconds a turn."""
    watchers: Literal["nobody", "friends", "link"] = "nobody"

    def as_form(self, **more: object) -> dict[str, Any]:
        return self.model_dump() | more


class FullWish(Wish):
    check_words: bool = False
    """Whether the game's page judges a word before it is played."""
    allows_vacation: bool = True

    def as_form(self, **more: object) -> dict[str, Any]:
        return super().as_form(no_vacation=not self.allows_vacation, **more)


class Terms(Reply):
    dictionary: str
    """Its code, such as `en-us`."""
    language: str
    """That of the tiles and of the rating."""
    board: Board
    clock: str
    """Such as `72h`, `8h+48h` or `5+10`."""
    live: bool
    check_words: bool
    allows_vacation: bool
    watchers: models.Watchers

    @classmethod
    def of(cls, terms: models.Terms) -> "Terms":
        return cls(
            dictionary=terms.dictionary.code,
            language=terms.dictionary.language,
            board="random" if terms.random_board else "standard",
            clock=terms.clock.code,
            live=terms.clock.is_live,
            check_words=terms.check_words,
            allows_vacation=terms.allows_vacation,
            watchers=terms.watchers,
        )

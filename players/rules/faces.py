"""How a player appears to others."""

from dataclasses import dataclass
from enum import StrEnum
from unicodedata import bidirectional

BOT_MARK = " [BOT]"


class Kind(StrEnum):
    PERSON = "person"
    DECLARED_BOT = "declared_bot"
    COMPUTER = "computer"
    FORMER = "former"
    FORMER_BOT = "former_bot"


@dataclass(frozen=True, slots=True)
class Face:
    player_id: int
    # The unique name, or what stands in for a deleted account's.
    name: str
    display_name: str = ""
    photo_version: str = ""
    kind: Kind = Kind.PERSON

    @property
    def is_marked(self) -> bool:
        """A bot's mark outlives its account, or its games would pass for a person's."""
        return self.kind in (Kind.DECLARED_BOT, Kind.FORMER_BOT)

    @property
    def marked_name(self) -> str:
        """The unique name as plain text, with a bot's mark."""
        return self.name + self._mark

    @property
    def _mark(self) -> str:
        return BOT_MARK if self.is_marked else ""

    @property
    def label(self) -> str:
        """Both names as plain text, for a sentence, a title or a subject.

        >>> Face(7, "asa", "Åsa de Vries").label
        'Åsa de Vries (@asa)'
        """
        if not self.display_name:
            return self.marked_name
        shown = self.display_name
        if any(bidirectional(character) in ("R", "AL", "AN") for character in shown):
            # Or it would reorder the words around it.
            shown = f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
        return f"{shown} (@{self.name}){self._mark}"

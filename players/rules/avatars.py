"""The little creature that stands for a player who has no photo, drawn on a square of 40.

Each part is chosen by the remainder of the player's id. The numbers of choices have no common
factor, so neighbours differ in every part, and only ids 32,760 apart look the same.
"""

from players.rules.faces import Kind

_GROUNDS = 9
_SKINS = 8
_HEADS = (
    "M8 22a12 12 0 1 0 24 0 12 12 0 1 0-24 0",  # ball
    "M8 40V8l8 6h8l8-6v32",  # cat
    "M9 40V17a5 5 0 1 1 7-4h8a5 5 0 1 1 7 4v23",  # bear
    "M9 40V22q0-5 3-7Q9 3 15 3q4 0 3 10h4Q21 3 25 3q6 0 3 12 3 2 3 7v18",  # hare
    "M20 4 37 33H3",  # peak
    "M20 5 36 21 20 37 4 21",  # diamond
    "M20 3l5.5 10 11.5 2-8 9 2 11-11-4-11 4 2-11-8-9 11.5-2",  # star
    "M20 36C2 25 3 9 13 9q5 0 7 4 2-4 7-4c10 0 11 16-7 27",  # heart
    "M9 34V19a11 11 0 0 1 22 0v15l-3.7-3-3.6 3-3.7-3-3.7 3-3.6-3",  # ghost
    "M20 3q12 13 12 21a12 11 0 0 1-24 0Q8 16 20 3",  # drop
    "M9 40V8l6 5 5-8 5 8 6-5v32",  # crown
    "M14 12a6 6 0 1 1 12 0 6 6 0 1 1 5 10 6 6 0 1 1-5 9 6 6 0 0 1-12 0"
    "a6 6 0 1 1-5-9 6 6 0 1 1 5-10",  # flower
    "M12 10h16q3 0 3 3v16q0 3-3 3H12q-3 0-3-3V13q0-3 3-3",  # tile
)
_EYES = (
    "M16 19v1.5M24 19v1.5",
    "M14 20q2-3 4 0M22 20q2-3 4 0",
    "M16 19v1.5M22.5 20h3.5",
    "M14 19q2 2.5 4 0M22 19q2 2.5 4 0",
    "M13 19.5a2.7 2.7 0 1 0 0-.1M21.6 19.5a2.7 2.7 0 1 0 0-.1M19 19h2",
    "M14 18l3 1.5-3 1.5M26 18l-3 1.5 3 1.5",
    "M13.5 18.5h13M15 19.5v.5h2.5v-.5M22.5 19.5v.5H25v-.5",
)
_MOUTHS = (
    "M16.5 25q3.5 3.5 7 0",
    "M17 25h6q-.5 3-3 3t-3-3",
    "M16.5 25.5q1.7 2 3.5 0 1.8 2 3.5 0",
    "M18.6 26.3a1.4 1.4 0 1 0 0-.1",
    "M18 26.5q3.5 1 5.5-1.5",
)
_ROBOT = (
    "M11 13h8V9a2.2 2.2 0 1 1 2 0v4h8q2 0 2 2v4h3v7h-3v4q0 2-2 2H11q-2 0-2-2v-4H6v-7h3v-4q0-2 2-2",
    "M15 19h1.5v1.5H15zM23.5 19H25v1.5h-1.5zM16 26.5h8",
)
_NOBODY = "M13 16a7 7 0 1 0 14 0 7 7 0 1 0-14 0M7 40a13 14 0 0 1 26 0"


def draw(player_id: int, kind: Kind) -> str:
    """An SVG element whose colours are classes, for the stylesheet to fill in."""
    if kind in (Kind.FORMER, Kind.FORMER_BOT):
        return f'<svg viewBox="0 0 40 40"><path d="{_NOBODY}"/></svg>'
    head = _HEADS[player_id % len(_HEADS)]
    features = _EYES[player_id % len(_EYES)] + _MOUTHS[player_id % len(_MOUTHS)]
    if kind is Kind.COMPUTER:
        head, features = _ROBOT
    colours = f"ground-{player_id % _GROUNDS} skin-{player_id % _SKINS}"
    return (
        f'<svg viewBox="0 0 40 40" class="{colours}"><path d="{head}"/><path d="{features}"/></svg>'
    )

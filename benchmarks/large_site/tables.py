"""The requests that two players' browsers send. It knows nothing of Django or of any client."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

_CSRF = "b" * 32


@dataclass(frozen=True)
class Person:
    name: str
    session: str


@dataclass(frozen=True)
class Request:
    kind: str
    person: Person
    path: str
    form: dict[str, str | int] | None = None
    htmx: bool = True

    @property
    def method(self) -> str:
        return "GET" if self.form is None else "POST"

    @property
    def body(self) -> str | None:
        return None if self.form is None else urlencode(self.form)

    @property
    def headers(self) -> dict[str, str]:
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": f"sessionid={self.person.session}; csrftoken={_CSRF}",
        }
        if self.htmx:
            headers["HX-Request"] = "true"
        if self.form is not None:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": _CSRF}
        return headers


@dataclass
class Script:
    """A running game. Its seed is known, so every play to its end was worked out beforehand."""

    game_id: int
    people: tuple[Person, Person]
    plays: list[str]
    step: int

    @property
    def is_over(self) -> bool:
        return self.step == len(self.plays)

    def next_move(self) -> Request:
        request = self._send_tiles("move", "play")
        self.step += 1
        return request

    def turn(self) -> list[Request]:
        """Open the game, see a draft's score and play it. Then the opponent's page catches up."""
        mover, other = self.people[self.step % 2], self.people[1 - self.step % 2]
        path, step = f"/wordfeud/{self.game_id}/", self.step
        return [
            Request("game_page", mover, path, htmx=False),
            self._send_tiles("draft", "draft"),
            self.next_move(),
            Request("changes", other, f"{path}changes/?step={step}"),
        ]

    def _send_tiles(self, kind: str, action: str) -> Request:
        form: dict[str, str | int] = {"step": self.step, "tiles": self.plays[self.step]}
        return Request(
            kind, self.people[self.step % 2], f"/wordfeud/{self.game_id}/{action}/", form
        )


@dataclass
class Table:
    """Two players, their games with each other, and their steps to come in today's Wordif."""

    people: tuple[Person, Person]
    scripts: list[Script] = field(default_factory=list)
    wordif: list[Request] = field(default_factory=list)

    def turn(self) -> list[Request]:
        """A turn in each game in rotation; none once they have all ended."""
        self.scripts = [s for s in [*self.scripts[1:], *self.scripts[:1]] if not s.is_over]
        return self.scripts[0].turn() if self.scripts else []

    def wordif_step(self) -> list[Request]:
        return [self.wordif.pop(0)] if self.wordif else []

    def baseline(self) -> list[Request]:
        # Sent as htmx sends a move, which spares it the query that whole pages make for the header.
        paths = [f"/baseline/{script.game_id}/" for script in self.scripts[:1]]
        return [Request("baseline", self.people[0], path) for path in paths]

    def pages(self) -> list[Request]:
        me, other = self.people
        paths = {
            "home": "/",
            "game_list": "/wordfeud/",
            "wordif_page": "/wordif/",
            "wordif_statistics": "/wordif/statistics/",
            "leaderboard_day": "/leaderboard/",
            "leaderboard_month": "/leaderboard/?period=month",
            "leaderboard_ratings": "/leaderboard/wordfeud/",
            "profile": f"/players/{other.name}/",
            "friends": "/friends/",
            "new_game": "/wordfeud/new/",
        }
        return [Request(kind, me, path, htmx=False) for kind, path in paths.items()]

"""The requests that two players' browsers send. It knows nothing of Django or of any client."""

import json
from dataclasses import dataclass, field
from urllib.parse import urlencode

_CSRF = "b" * 32


@dataclass(frozen=True)
class Person:
    """One who has a token plays through the API."""

    name: str
    session: str = ""
    token: str = ""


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
    def is_api(self) -> bool:
        return self.path.startswith("/api/")

    @property
    def is_move(self) -> bool:
        return self.kind.endswith("move")

    @property
    def body(self) -> str | None:
        if self.form is None:
            return None
        if not self.is_api:
            return urlencode(self.form)
        parts = (part.split("=") for part in str(self.form["tiles"]).split())
        tiles = [
            {"row": int(square[1:]) - 1, "column": ord(square[0]) - ord("A"), "tile": tile}
            for square, tile in parts
        ]
        return json.dumps(self.form | {"tiles": tiles})

    @property
    def headers(self) -> dict[str, str]:
        if self.is_api:
            token = self.person.token
            return {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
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
    sort: str = ""  # "live_" or "league_", before the kind of each request

    @property
    def is_over(self) -> bool:
        return self.step == len(self.plays)

    def next_move(self) -> Request:
        request = self._send_tiles("move", "play")
        self.step += 1
        return request

    def turn(self) -> list[Request]:
        """Open the game, see a draft's score and play it. Then the opponent's page catches up.

        A live game's page stays open, and a program only reads the game and plays.
        """
        mover, other = self.people[self.step % 2], self.people[1 - self.step % 2]
        path, step = f"/wordfeud/{self.game_id}/", self.step
        if mover.token:
            return [Request("api_game", mover, f"/api/v1/games/{self.game_id}"), self.next_move()]
        page = Request(f"{self.sort}game_page", mover, path, htmx=False)
        return [
            *([] if self.sort == "live_" else [page]),
            self._send_tiles("draft", "draft"),
            self.next_move(),
            Request(f"{self.sort}changes", other, f"{path}changes/?step={step}"),
        ]

    def _send_tiles(self, kind: str, action: str) -> Request:
        form: dict[str, str | int] = {"step": self.step, "tiles": self.plays[self.step]}
        if (mover := self.people[self.step % 2]).token:
            return Request(f"api_{kind}", mover, f"/api/v1/games/{self.game_id}/{action}", form)
        return Request(self.sort + kind, mover, f"/wordfeud/{self.game_id}/{action}/", form)


@dataclass
class Table:
    """Two players, games of each sort, and their steps to come in today's Wordif."""

    people: tuple[Person, Person]
    program: Person  # the first of them, with a token
    league: int
    division: int
    games: dict[str, list[Script]]  # by sort: ordinary, league, live and api
    wordif: list[Request] = field(default_factory=list)

    def turn(self, sort: str) -> list[Request]:
        """A turn in each game of that sort in rotation; none once they have all ended."""
        scripts = self.games[sort]
        scripts[:] = [one for one in [*scripts[1:], *scripts[:1]] if not one.is_over]
        return scripts[0].turn() if scripts else []

    def wordif_step(self) -> list[Request]:
        return [self.wordif.pop(0)] if self.wordif else []

    def baseline(self) -> list[Request]:
        # Sent as htmx sends a move, which spares it the query that whole pages make for the header.
        paths = [f"/baseline/{script.game_id}/" for script in self.games["ordinary"][:1]]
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
            "competitions": "/competitions/",
            "league_page": f"/competitions/{self.league}/",
            "division_table": f"/competitions/divisions/{self.division}/",
            "division_results": f"/competitions/divisions/{self.division}/results/",
            "api_game_list": "/api/v1/games",
            "api_division_table": f"/api/v1/divisions/{self.division}/table",
            "api_leaderboard": "/api/v1/leaderboards/wordfeud",
        }
        return [
            Request(kind, self.program if kind.startswith("api_") else me, path, htmx=False)
            for kind, path in paths.items()
        ]

"""Attempts written briefly: `FANCY +N` collects N, `?H` uses the token, `play_on`, `reveal`."""

from puzzles.rules.attempt import Do, Step

GRID = "ACEFGHIKLNORSTYZ"
ANSWER = "NORTH"
WIN = "FANCY +N COZY +O CRAZY +R HEFTY +T HAZY +H"  # 1,640
TOKEN_WIN = "FANCY +N LAZY COZY +O CRAZY +R HEFTY +T ?H"  # 1,480
SMALL_WIN = "AN +N GO +O ARE +R AT +T HE +H"  # 560
LOSS = "LAZY FAKE"


def steps(line):
    return [_step(text) for text in line.split()]


def _step(text):
    if text.islower():
        return Step(Do(text))
    if do := {"+": Do.COLLECT, "?": Do.GUESS}.get(text[0]):
        return Step(do, text[1:])
    return Step(Do.WORD, text)

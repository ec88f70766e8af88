"""English definitions from WordNet, in the form that words/lexicon/definitions.py reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from words.lexicon.alphabets import ALPHABETS

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSES_FOR_EACH_PART = 3
# The endings that WordNet's own morphology undoes, each with what takes its place.
_ENDINGS = {
    "n": "S: SES:S XES:X ZES:Z CHES:CH SHES:SH MEN:MAN IES:Y",
    "v": "S: IES:Y ES: ED:E ED: ING:E ING:",
    "a": "ER:E EST:E ER: EST: IER:Y IEST:Y",
}


def entries(share: Path, words: set[str], ours: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    """Each word that has a meaning, with its fields: `n gloss`, or `>n BASE` for an inflection."""
    folder = share / "wordnet"
    uses = _uses(folder)
    senses = {part: _senses(folder, name) for name, part in _PARTS.items()}
    irregular = {part: _irregular(folder, name) for name, part in _PARTS.items()}
    for word in sorted(words):
        parts = sorted(senses, key=lambda part: -uses[word, part])
        fields = [f"- {ours[word]}"] if word in ours else []
        fields += [f"{part} {gloss}" for part in parts for gloss in senses[part].get(word, ())]
        for part in parts:
            bases = [*irregular[part].get(word, ()), *_regular_bases(word, part)]
            if base := next((base for base in bases if base != word and base in senses[part]), ""):
                fields.append(f">{part} {base}")
        if not fields and word.removesuffix("S") in ours:
            fields.append(f">- {word[:-1]}")
        if fields:
            yield word, fields


def _regular_bases(word: str, part: str) -> Iterator[str]:
    for rule in _ENDINGS.get(part, "").split():
        ending, replacement = rule.split(":")
        base = word.removesuffix(ending) + replacement
        # Without these limits, BOSS is the plural of BOS and BED the past of BE.
        if (
            word.endswith(ending)
            and not word.endswith("SS")
            and (len(base) > 2 or base in ("DO", "GO"))
        ):
            yield base
    if part == "v" and (doubled := re.fullmatch(r"(.+(.))\2(ED|ING)", word)):
        yield doubled[1]


def _senses(folder: Path, name: str) -> dict[str, list[str]]:
    synsets = {}
    for line in _records(folder / f"data.{name}"):
        head, _, gloss = line.partition(" | ")
        fields = head.split()
        lemmas = {
            re.sub(r"\(.*", "", lemma) for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        }
        synsets[fields[0]] = lemmas, re.split(r'[;:]? +"', gloss)[0].strip(" ;")
    senses = {}
    for line in _records(folder / f"index.{name}"):
        lemma, _, count, *rest = line.split()
        # A sense that is written with a capital is a name or a symbol: As is arsenic.
        glosses = [synsets[at][1] for at in rest[-int(count) :] if lemma in synsets[at][0]]
        if glosses and ALPHABETS["en"].spell(lemma):
            senses[lemma.upper()] = glosses[:_SENSES_FOR_EACH_PART]
    return senses


def _irregular(folder: Path, name: str) -> dict[str, list[str]]:
    bases: dict[str, list[str]] = defaultdict(list)
    for line in _records(folder / f"{name}.exc"):
        form, *its_bases = line.upper().split()
        bases[form] += its_bases
    return bases


def _uses(folder: Path) -> Counter[tuple[str, str]]:
    """How often WordNet's corpus has each word as each part of speech."""
    uses: Counter[tuple[str, str]] = Counter()
    for line in _records(folder / "cntlist.rev"):
        key, _, count = line.split()
        lemma, sense = key.split("%")
        uses[lemma.upper(), "nvara"[int(sense[0]) - 1]] += int(count)
    return uses


def _records(path: Path) -> Iterator[str]:
    """The lines of a file, without the licence that is indented at its top."""
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))

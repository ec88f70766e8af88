"""Every form of every stem in a Hunspell dictionary.

Hunspell's own `unmunch` cannot read long or non-ASCII flags, and ignores second suffixes.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Stem:
    text: str
    flags: frozenset[str]
    tags: tuple[str, ...]


@dataclass(frozen=True)
class _Affix:
    strip: str
    add: str
    flags: frozenset[str]
    condition: re.Pattern[str]
    combines: bool


class Hunspell:
    def __init__(self, path: Path) -> None:
        """`path` is that of the .dic file, and the .aff file lies beside it."""
        self._path = path
        rules = path.with_suffix(".aff").read_bytes()
        self._encoding = "latin-1" if b"SET ISO8859-1" in rules else "utf-8-sig"
        lines = [line.split() for line in rules.decode(self._encoding).splitlines()]
        self._options = {line[0]: line[1] for line in lines if len(line) == 2}
        self._affixes: dict[tuple[str, str], list[_Affix]] = defaultdict(list)
        combines: dict[tuple[str, str], bool] = {}
        for kind, flag, *rule in (line for line in lines if line[:1] in (["PFX"], ["SFX"])):
            if (kind, flag) not in combines:
                combines[kind, flag] = rule[0] == "Y"
                continue
            strip, (add, _, flags), condition = rule[0], rule[1].partition("/"), [*rule, "."][2]
            # An affix with an apostrophe is an elided word, as in French l'eau.
            if "'" not in add:
                pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
                self._affixes[kind, flag].append(
                    _Affix(
                        _text(strip), _text(add), self._flags(flags), pattern, combines[kind, flag]
                    )
                )

    def stems(self) -> Iterator[Stem]:
        for line in self._path.read_text(self._encoding).splitlines()[1:]:
            entry, *tags = re.split(r"\s+(?=\w\w:)", line.rstrip())
            text, _, flags = entry.partition("/")
            yield Stem(text, self._flags(flags), tuple(tags))

    def forms(
        self, keep: Callable[[Stem], bool] = lambda stem: True, without: str = ""
    ) -> Iterator[str]:
        """The words that stand alone, from the stems to `keep`, `without` some affixes' flags."""
        forbidden = self._named("FORBIDDENWORD")
        bound = self._named("NEEDAFFIX", "ONLYINCOMPOUND")
        stems = list(self.stems())
        wrong = {stem.text for stem in stems if stem.flags & forbidden}
        for stem in stems:
            if keep(stem) and not stem.flags & (forbidden | self._named("ONLYINCOMPOUND")):
                for text, flags in self._affixed(stem.text, stem.flags - self._flags(without)):
                    if not flags & bound and text not in wrong:
                        yield text

    def forms_of(self, stem: Stem) -> Iterator[str]:
        """What the affixes make of one stem, without the pieces that only go into compounds."""
        bound = self._named("NEEDAFFIX", "ONLYINCOMPOUND")
        return (text for text, flags in self._affixed(stem.text, stem.flags) if not flags & bound)

    def _affixed(self, stem: str, flags: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
        yield stem, flags
        suffixed = list(self._apply("SFX", stem, flags))
        suffixed += [
            again for text, first in suffixed for again in self._apply("SFX", text, first.flags)
        ]
        for text, prefix in self._apply("PFX", stem, flags):
            yield text, prefix.flags
            # French units take their plural from the prefix: mètre, kilo-, -s.
            for both, suffix in self._apply("SFX", text, prefix.flags):
                yield both, suffix.flags
        for text, suffix in suffixed:
            yield text, suffix.flags
            for both, prefix in self._apply("PFX", text, flags):
                if prefix.combines and suffix.combines:
                    yield both, suffix.flags

    def _apply(self, kind: str, text: str, flags: frozenset[str]) -> Iterator[tuple[str, _Affix]]:
        for flag in flags:
            for affix in self._affixes.get((kind, flag), ()):
                if kind == "PFX":
                    if text.startswith(affix.strip) and affix.condition.search(text):
                        yield affix.add + text.removeprefix(affix.strip), affix
                elif text.endswith(affix.strip) and affix.condition.search(text):
                    yield text.removesuffix(affix.strip) + affix.add, affix

    def _flags(self, text: str) -> frozenset[str]:
        one = {"long": "..", "num": r"\d+"}.get(self._options.get("FLAG", ""), ".")
        return frozenset(re.findall(one, text))

    def _named(self, *options: str) -> frozenset[str]:
        return frozenset(self._options[name] for name in options if name in self._options)


def _text(field: str) -> str:
    return "" if field == "0" else field

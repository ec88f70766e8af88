"""Rebuilds words/data from Debian's and PyPI's packages and our own judgements."""

import argparse
import io
import json
import lzma
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from scripts.wordlists import bases, coverage, ranking, wordnet
from scripts.wordlists.debian import PACKAGES, Packages
from scripts.wordlists.judgements import Judgements
from scripts.wordlists.sources import SOURCES
from words.lexicon.alphabets import ALPHABETS, Word
from words.lexicon.definitions import member_for
from words.lexicon.graph import WordGraph
from words.lexicon.packing import digest, pack
from words.shipped import DATA, shipped_graph


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build-words", description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="only these lists")
    parser.add_argument(
        "--debs", type=Path, default=Path(".cache/debs"), help="where .deb files are kept"
    )
    parser.add_argument("--coverage", action="store_true", help="measure, and build nothing")
    parser.add_argument("--gaps", action="store_true", help="list each lacking form and its reason")
    options = parser.parse_args()
    if unknown := set(options.codes) - set(SOURCES):
        parser.error(f"No list is called {min(unknown)}. Choose from {', '.join(SOURCES)}.")
    with tempfile.TemporaryDirectory() as scratch:
        packages = Packages(options.debs, Path(scratch))
        for code in options.codes or SOURCES:
            if options.coverage or options.gaps:
                _measure(packages, code, options.gaps)
            else:
                _build(packages, code)


def _measure(packages: Packages, code: str, gaps: bool) -> None:
    wider = shipped_graph(SOURCES[code].narrows) if SOURCES[code].narrows else None
    verdicts = dict(coverage.verdicts(packages, shipped_graph(code), wider))
    if gaps:
        for form, verdict in verdicts.items():
            if verdict != coverage.HELD:
                print(code, form, verdict, sep="\t")
    else:
        counts = Counter(verdicts.values())
        share = coverage.share_of_text(SOURCES[code].language, verdicts)
        cells = [f"{counts[verdict]:,} {verdict}" for verdict in coverage.VERDICTS]
        print(f"{code}: {len(verdicts):,} forms, {', '.join(cells)}; {share:.1%} of their use")


def _build(packages: Packages, code: str) -> None:
    for name, content in _files(packages, code):
        path = DATA / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        print(name, len(content))


def _files(packages: Packages, code: str) -> Iterator[tuple[str, bytes]]:
    source = SOURCES[code]
    language, judgements = source.language, Judgements.read(*source.judged)
    texts = source.texts(packages)
    words = judgements.apply(ALPHABETS[language], texts)
    graph = WordGraph.build(ALPHABETS[language], words)
    yield f"{code}/words.graph.xz", pack(graph)
    yield f"{code}/NOTICE", b"\n\n".join(_notice(packages, name) for name in source.packages)
    yield "lists.json", _manifest(code, graph)
    if code == "en-us" or source.narrows:  # the rest is by language, from its widest list
        return
    spelled = {
        text.casefold(): "".join(word)
        for text in texts
        if (word := graph.alphabet.spell(text)) in words and word
    }
    yield f"offensive/{language}.txt.xz", _xz(judgements.offensive_among(words))
    yield f"commonness/{language}.txt.xz", _xz(ranking.lines(packages, language, spelled))
    yield f"commonness/{language}.names.txt.xz", _xz(ranking.namesakes(packages, language))
    yield f"base_forms/{language}.zip", _zip(bases.members(packages, language, spelled))
    if language == "en":
        yield "definitions/en.zip", _definitions(packages.share("wordnet-base"), words)
        yield "definitions/NOTICE", _notice(packages, "wordnet-base")


def _manifest(code: str, graph: WordGraph) -> bytes:
    rows = {row["code"]: row for row in json.loads((DATA / "lists.json").read_bytes())}
    language = graph.alphabet.language
    rows[code] = {"code": code, "language": language, "size": len(graph), "digest": digest(graph)}
    return (json.dumps([rows[each] for each in SOURCES if each in rows], indent=2) + "\n").encode()


def _notice(packages: Packages, name: str) -> bytes:
    heading = (
        f"Built by Wordsite's scripts/build-words from Debian's {name} {PACKAGES[name][0]},\n"
        "with entries removed, added and respelled. The result is under the source's own licence.\n"
        "The package's copyright file follows.\n\n"
    )
    return heading.encode() + (packages.share(name) / "doc" / name / "copyright").read_bytes()


def _definitions(share: Path, words: set[Word]) -> bytes:
    lines = (Path(__file__).parent / "judged" / "glosses.txt").read_text("utf-8").splitlines()
    ours = dict(line.split(" ", 1) for line in lines if not line.startswith("#"))
    members: dict[str, list[str]] = defaultdict(list)
    for word, fields in wordnet.entries(share, set(map("".join, words)), ours):
        members[member_for(word)].append("\t".join([word, *fields]) + "\n")
    return _zip(members)


def _zip(members: Mapping[str, list[str]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, entries in members.items():
            # A bare ZipInfo has a fixed date, which keeps the file the same from run to run.
            archive.writestr(zipfile.ZipInfo(name), "".join(entries), zipfile.ZIP_LZMA)
    return buffer.getvalue()


def _xz(lines: Iterable[str]) -> bytes:
    return lzma.compress("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    main()

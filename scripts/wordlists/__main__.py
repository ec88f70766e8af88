"""Rebuilds words/data from Debian's packages and our own judgements."""

import argparse
import io
import json
import lzma
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.wordlists import english, wordnet
from scripts.wordlists.debian import PACKAGES, Packages
from scripts.wordlists.judgements import Judgements
from scripts.wordlists.sources import SOURCES
from words.alphabets import ALPHABETS, Word
from words.commonness import SIZES
from words.definitions import member_for
from words.graph import WordGraph
from words.packing import digest, pack
from words.shipped import DATA


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build-words", description=__doc__)
    parser.add_argument(
        "--debs", type=Path, default=Path(".cache/debs"), help="where .deb files are kept"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in _files(Packages(options.debs, Path(scratch))):
            path = DATA / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print(name, len(content))


def _files(packages: Packages) -> Iterator[tuple[str, bytes]]:
    manifest = []
    for code, source in SOURCES.items():
        share = packages.share(source.package)
        alphabet = ALPHABETS[source.language]
        judgements = Judgements.read(*source.judged)
        words = judgements.apply(alphabet, source.entries(share, packages))
        graph = WordGraph.build(alphabet, words)
        manifest.append(
            {"code": code, "language": source.language, "size": len(graph), "digest": digest(graph)}
        )
        yield f"{code}/words.graph.xz", pack(graph)
        yield f"{code}/NOTICE", _notice(packages, source.package)
        if code != "en-us":
            yield f"offensive/{source.language}.txt.xz", _xz(judgements.offensive_among(words))
        if code == "en-intl":
            yield "commonness-en.txt.xz", _xz(_commonness(share, words))
            yield "definitions/en.zip", _definitions(packages.share("wordnet-base"), words)
            yield "definitions/NOTICE", _notice(packages, "wordnet-base")
    yield "lists.json", (json.dumps(manifest, indent=2) + "\n").encode()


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
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, entries in members.items():
            # A bare ZipInfo has a fixed date, which keeps the file the same from run to run.
            archive.writestr(zipfile.ZipInfo(name), "".join(entries), zipfile.ZIP_LZMA)
    return buffer.getvalue()


def _commonness(share: Path, words: set[Word]) -> Iterator[str]:
    sizes = english.sizes(share)
    for size in SIZES:
        of_size = (text for text in sizes if sizes[text] == size and tuple(text) in words)
        yield " ".join([str(size), *sorted(of_size)])


def _xz(lines: Iterable[str]) -> bytes:
    return lzma.compress("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    main()

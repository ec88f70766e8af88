"""Brings every catalogue up to date with the source, compiles it, and says what is left to do.

The catalogues hold no line numbers or dates, so they change only when a text does.
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import django
import polib

_ROOT = Path(__file__).resolve().parent.parent
_APPS = ("competitions", "core", "games", "players", "puzzles", "training", "words", "wordsite")
_SOURCES = (*_APPS, "templates")
_SUFFIXES = (".py", ".html", ".txt", ".js")
LOCALE = _ROOT / "wordsite" / "locale"
BORROWED = LOCALE / "borrowed.pot"
# What a translation may neither drop nor add: %(name)s, another per cent sign, {name}, a tag, and
# a straight quote, which would end the attribute that the text stands in.
_PLACEHOLDER = re.compile(r'%\(\w+\)\w|%.?|\{\w+\}|</?\w[^>]*>|"')


def catalogues() -> dict[str, Path]:
    return {path.parts[-3]: path for path in sorted(LOCALE.glob("*/LC_MESSAGES/django.po"))}


def read(path: Path) -> polib.POFile:
    return polib.pofile(str(path), wrapwidth=0)


def marked_texts() -> list[polib.POEntry]:
    """Every text that the source marks, and those that we word better than a library does."""
    with tempfile.TemporaryDirectory() as folder:
        # makemessages writes beside the files that it reads, so it gets a copy.
        for name in _SOURCES:
            shutil.copytree(_ROOT / name, Path(folder, name), ignore=_not_source)
        Path(folder, "locale").mkdir()
        command = ["makemessages", "--locale=en", "--add-location=file", "--verbosity=0"]
        subprocess.run(
            [sys.executable, "-m", "django", *command, f"--extension={','.join(_SUFFIXES)}"],
            cwd=folder,
            env={key: value for key, value in os.environ.items() if "DJANGO" not in key},
            check=True,
        )
        found = read(Path(folder, "locale/en/LC_MESSAGES/django.po"))
    return list({_key(text): text for text in [*read(BORROWED), *found]}.values())


def _not_source(folder: str, names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if name in ("data", "locale", "__pycache__")
        or not (name.endswith(_SUFFIXES) or Path(folder, name).is_dir())
    ]


def _key(text: polib.POEntry) -> tuple[str, str, str]:
    return text.msgid, text.msgctxt or "", text.msgid_plural


def _translations(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def _plural_forms(catalogue: polib.POFile) -> int:
    found = re.search(r"nplurals=(\d+)", catalogue.metadata.get("Plural-Forms", ""))
    return int(found[1]) if found else 2


def problems(catalogue: polib.POFile, texts: list[polib.POEntry]) -> Iterator[str]:
    """What keeps a catalogue from being a sound translation of exactly these texts."""
    entries = {_key(entry): entry for entry in catalogue}
    for text in texts:
        entry = entries.pop(_key(text), None)
        if fault := _fault(entry, _plural_forms(catalogue)) if entry else "missing":
            where = f" ({text.occurrences[0][0]})" if text.occurrences else ""
            yield f"{fault}: {text.msgid!r}{where}"
    for entry in entries.values():
        yield f"no longer used: {entry.msgid!r}"


def _fault(entry: polib.POEntry, plural_forms: int) -> str:
    forms = _translations(entry)
    if not all(map(str.strip, forms)) or (entry.msgid_plural and len(forms) != plural_forms):
        return "untranslated"
    if entry.fuzzy:
        return "fuzzy"
    # A singular may spell its number out, as the English one may.
    allowed = [_placeholders(text) for text in (entry.msgid, entry.msgid_plural) if text]
    if any(_placeholders(form) not in allowed for form in forms):
        return "other placeholders"
    return "other placeholders" if _placeholders(forms[-1]) != allowed[-1] else ""


def _placeholders(text: str) -> Counter[str]:
    return Counter(_PLACEHOLDER.findall(text))


def updated(old: polib.POFile, texts: list[polib.POEntry]) -> polib.POFile:
    """The catalogue for these texts, sorted, with the entries that need work first."""
    known = {_key(entry): entry for entry in old}
    wanted = set(map(_key, texts))
    dropped = {entry.msgid: entry for key, entry in known.items() if key not in wanted}
    forms = _plural_forms(old)
    entries = []
    for text in texts:
        entry = known.get(_key(text)) or _new_entry(text, dropped, forms)
        entry.comment = text.comment
        entries.append(entry)
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    new.extend(sorted(entries, key=lambda entry: (not _fault(entry, forms), _key(entry))))
    return new


def _new_entry(text: polib.POEntry, dropped: dict[str, polib.POEntry], forms: int) -> polib.POEntry:
    """An empty entry or, where the English was only reworded, the old translation marked fuzzy."""
    entry = polib.POEntry(msgid=text.msgid, msgctxt=text.msgctxt, msgid_plural=text.msgid_plural)
    if text.msgid_plural:
        entry.msgstr_plural = dict.fromkeys(range(forms), "")
    for before in map(dropped.__getitem__, difflib.get_close_matches(text.msgid, dropped, 1, 0.7)):
        if bool(before.msgid_plural) == bool(text.msgid_plural):
            entry.msgstr, entry.msgstr_plural = before.msgstr, before.msgstr_plural
            entry.flags.append("fuzzy")
    return entry


def _start(language: str) -> None:
    """Makes an empty catalogue, with the plural rule that Django has for the language."""
    djangos = Path(django.__file__).parent / "conf/locale" / language / "LC_MESSAGES/django.po"
    if not re.fullmatch(r"\w+", language) or not djangos.exists():
        sys.exit(f"Django has no language {language!r}. Give a code such as de or pt_BR.")
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": read(djangos).metadata["Plural-Forms"],
    }
    folder = LOCALE / language / "LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(folder / "django.po"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/translations", description=__doc__)
    parser.add_argument("--add", metavar="CODE", help="start the catalogue of another language")
    language = parser.parse_args().add
    if not shutil.which("xgettext"):
        sys.exit("Finding the marked texts needs GNU gettext, which is not installed.")
    if language and language not in catalogues():
        _start(language)
    texts = marked_texts()
    unfinished = False
    for path in catalogues().values():
        catalogue = updated(read(path), texts)
        catalogue.save(str(path))
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        left = list(problems(catalogue, texts))
        state = f"{len(left)} to do, at the top of the file" if left else "complete"
        print(f"{path.relative_to(_ROOT)}: {len(texts)} texts, {state}", *left, sep="\n  ")
        unfinished |= bool(left)
    return int(unfinished)


if __name__ == "__main__":
    sys.exit(main())

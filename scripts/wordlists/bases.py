"""The files of words.lexicon.base_forms."""

from collections import defaultdict
from collections.abc import Mapping

from scripts.wordlists import finnish
from scripts.wordlists.debian import Packages
from scripts.wordlists.usage import lemmas

_GENITIVE_IN_S = {"sv", "nb", "da"}


def members(packages: Packages, language: str, spelled: Mapping[str, str]) -> dict[str, list[str]]:
    """Lines by first letter. `spelled` leads from a written form to its tiles."""
    endings: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for word, base in sorted(_bases(packages, language, spelled).items()):
        stem = next(word[:at] for at in range(len(word), -1, -1) if base.startswith(word[:at]))
        endings[word[0], stem, base.removeprefix(stem)].append(word.removeprefix(stem))
    lines: dict[str, list[str]] = defaultdict(list)
    for (letter, stem, base), forms in sorted(endings.items()):
        lines[letter].append(f"{stem}\t{base}\t{' '.join(forms)}\n")
    return lines


def _bases(packages: Packages, language: str, spelled: Mapping[str, str]) -> dict[str, str]:
    known = finnish.forms(packages) if language == "fi" else lemmas(language)
    folded = {form.casefold(): base.casefold() for form, base in sorted(known.items())}
    if language in _GENITIVE_IN_S:
        for form in sorted(spelled):
            if form.endswith("s") and form not in folded and form[:-1] in folded:
                folded[form] = folded[form[:-1]]
    pairs = [
        (spelled[form], spelled[base])
        for form, base in folded.items()
        if form in spelled and base in spelled
    ]
    own = {base for _, base in pairs}
    return {word: base for word, base in pairs if word not in own}

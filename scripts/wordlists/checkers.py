"""Each language's spell checker. Unlike an expanded list, it also takes compounds."""

import ctypes
from functools import cache
from pathlib import Path

from scripts.wordlists.debian import Packages

DICTIONARIES = {
    "en": ("hunspell-en-us", "en_US"),
    "nl": ("hunspell-nl", "nl"),
    "sv": ("hunspell-sv", "sv_SE"),
    "nb": ("hunspell-no", "nb_NO"),
    "da": ("hunspell-da", "da_DK"),
    "de": ("hunspell-de-de", "de_DE"),
    "fr": ("hunspell-fr-comprehensive", "fr"),
    "es": ("hunspell-es", "es_ES"),
    "pt": ("hunspell-pt-br", "pt_BR"),
}


def dictionary(packages: Packages, language: str) -> Path:
    package, name = DICTIONARIES[language]
    return packages.share(package) / "hunspell" / f"{name}.dic"


class _Hunspell:
    def __init__(self, packages: Packages, language: str) -> None:
        self._library = library = packages.library("libhunspell-1.7-0")
        library.Hunspell_create.restype = ctypes.c_void_p
        library.Hunspell_get_dic_encoding.restype = ctypes.c_char_p
        path = dictionary(packages, language)
        self._handle = ctypes.c_void_p(
            library.Hunspell_create(bytes(path.with_suffix(".aff")), bytes(path))
        )
        self._encoding = library.Hunspell_get_dic_encoding(self._handle).decode()

    def takes(self, text: str) -> bool:
        encoded = text.encode(self._encoding, "replace")
        return bool(self._library.Hunspell_spell(self._handle, encoded))


class Voikko:
    """Finnish, which has too many forms for Hunspell."""

    def __init__(self, packages: Packages) -> None:
        packages.library("libhfstospell11")
        self._library = library = packages.library("libvoikko1")
        library.voikkoInit.restype = library.voikko_mor_analysis_value_cstr.restype = (
            ctypes.c_void_p
        )
        library.voikkoAnalyzeWordCstr.restype = ctypes.POINTER(ctypes.c_void_p)
        folder = packages.share("voikko-fi").parent / "lib" / "voikko"
        error = ctypes.c_char_p()
        self._handle = ctypes.c_void_p(
            library.voikkoInit(ctypes.byref(error), b"fi", bytes(folder))
        )
        if not self._handle:
            raise SystemExit(f"Voikko did not start: {error.value!r}")

    def takes(self, text: str) -> bool:
        return bool(self._library.voikkoSpellCstr(self._handle, text.encode()) == 1)

    def readings(self, text: str, *fields: str) -> list[tuple[str, ...]]:
        """These fields, such as CLASS, of each way to read `text`."""
        analyses = self._library.voikkoAnalyzeWordCstr(self._handle, text.encode())
        found: list[tuple[str, ...]] = []
        while analyses and (analysis := analyses[len(found)]):
            found.append(tuple(self._field(analysis, field) for field in fields))
        self._library.voikko_free_mor_analysis(analyses)
        return found

    def _field(self, analysis: int, field: str) -> str:
        read = self._library.voikko_mor_analysis_value_cstr
        value = ctypes.c_char_p(read(ctypes.c_void_p(analysis), field.encode()))
        text = (value.value or b"").decode()
        self._library.voikko_free_mor_analysis_value_cstr(value)
        return text


@cache
def checker(packages: Packages, language: str) -> _Hunspell | Voikko:
    return Voikko(packages) if language == "fi" else _Hunspell(packages, language)

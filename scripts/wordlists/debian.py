"""The Debian 12 packages that the lists are built from."""

import ctypes
import hashlib
import subprocess
from pathlib import Path

# Name: version, and the SHA-256 of the .deb file.
PACKAGES = {
    "hunspell-da": (
        "1:7.5.0-1",
        "3dfee08e45f53a651bfe9a53c54a75f2211f148c6933663f921aa3c32cffc085",
    ),
    "hunspell-de-de": (
        "20161207-11",
        "03073af4e73702d1dc1524986365672bcbfbaefab6b04dad0e653f19d75a30f9",
    ),
    "hunspell-en-us": (
        "1:2020.12.07-2",
        "04fdf8f6d3171d72980e8ebe4cb1a00c8100e609025cabb65dfb8f7170e65e07",
    ),
    "hunspell-es": (
        "1:7.5.0-1",
        "f6de258db3830b26a9afe4ebd269fdabc8bd5adf71fc7465152c6a51c33626b9",
    ),
    "hunspell-fr-comprehensive": (
        "1:7.0-1",
        "95492f44ddfef23a4cea1981aaa64610bee84ca3da8d5aa68552310873659d8d",
    ),
    "hunspell-nl": (
        "2:2.20.19-2",
        "63a6988800967dc9ccc2dcc4a87165b1a71cf3970a5a736f7560ce408a97b6be",
    ),
    "hunspell-no": (
        "1:7.5.0-1",
        "f3cc37edc035a06fc4059ce6b330e6a35dcf1cfe1184990e7d70311b6b6579d3",
    ),
    "hunspell-pt-br": (
        "1:7.5.0-1",
        "4f88b45a442440cbfa95d2e9a7276b2492469499d9949aa008fc2fad9e5f2b82",
    ),
    "hunspell-sv": (
        "1:7.5.0-1",
        "e2c2f3a66d27089e3593c3834fb878cb54d97c3b53d0e29ed403b58bb4e00986",
    ),
    "libhfstospell11": (
        "0.5.3-1+b2",
        "2f3a4bdf8371219049a9660d7144579088b448732ad4c5dd3932ee551d564b52",
    ),
    "libhunspell-1.7-0": (
        "1.7.1-1",
        "3c858f6fb27a1c73920115dfb05e06d88093c3ee889d33800fd93d111228094b",
    ),
    "libvoikko1": (
        "4.3.1-1+b1",
        "4b4ed20d8d588e5460dc74c89ecb90fa55bc347059abbb7d56d00e82d462b82c",
    ),
    "scowl": (
        "2020.12.07-2",
        "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
    ),
    "voikko-fi": (
        "2.5-1",
        "423e56addc267309cf958345313135bf99936656bb9e40bcd76ec773331e876e",
    ),
    "wbrazilian": (
        "3.0~beta4-24",
        "c4ba29c560b7155c0e9041dfea98546dd088685268854186b84a43e555f70eab",
    ),
    "wdanish": (
        "1.6.36-14",
        "221d3ee8bb0fb84559473687224c746fb1c392330e4142c3f24517ab8e8ad980",
    ),
    "wdutch": (
        "1:2.20.19-2",
        "79dc0dbbd9b3e029ba84423a804c635aca87105521962f9b4c3023399c94dc35",
    ),
    "wngerman": (
        "20161207-11",
        "9053a69641bcf59233055f1b3ca341046751534b2b32d1e32c67b23ab9b98fec",
    ),
    "wnorwegian": (
        "2.2-4",
        "570ad89de30238d31919f8d786a0019c48c7c750d5991fbc86671e4cfb384dfb",
    ),
    "wordnet-base": (
        "1:3.0-37",
        "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
    ),
    "wportuguese": (
        "20220621-1",
        "82d6aeca20d072bbe962db68e4c50d3cce76ecb12295608692dff4638daec2a0",
    ),
}
_COMPILED = {"libhfstospell11", "libhunspell-1.7-0", "libvoikko1", "voikko-fi"}


class Packages:
    """Unpacks each package on first use, fetching its .deb into `folder` if that lacks it."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self._folder = folder
        self._scratch = scratch

    def share(self, name: str) -> Path:
        """The package's usr/share."""
        root = self._scratch / name
        if not root.exists():
            _run("dpkg-deb", "--extract", str(self._deb(name)), str(root))
        return root / "usr" / "share"

    def library(self, name: str) -> ctypes.CDLL:
        """The package's shared library, loaded so that those loaded later find it."""
        path = min((self.share(name).parent / "lib" / "x86_64-linux-gnu").glob("*.so.*"))
        return ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL)

    def _deb(self, name: str) -> Path:
        version, checksum = PACKAGES[name]
        architecture = "amd64" if name in _COMPILED else "all"
        path = self._folder / f"{name}_{version.replace(':', '%3a')}_{architecture}.deb"
        if not path.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            _run("apt-get", "download", f"{name}={version}", cwd=self._folder)
        if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
            raise SystemExit(f"{path} is not the pinned {name} {version}. Delete it and try again.")
        return path


def _run(*command: str, cwd: Path | None = None) -> None:
    try:
        subprocess.run(command, cwd=cwd, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(
            f"{error}\nThis needs Debian 12's apt-get and dpkg-deb, after `apt-get update`."
        ) from error

from scripts.wordlists.hunspell import Hunspell

AFFIXES = """\
NEEDAFFIX !
FORBIDDENWORD %
PFX U Y 1
PFX U 0 un .
SFX S Y 2
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX R N 1
SFX R 0 er/S .
"""


def test_stems_take_prefixes_and_up_to_two_suffixes(tmp_path):
    (tmp_path / "xx.aff").write_text(AFFIXES)
    (tmp_path / "xx.dic").write_text("5\ntry/S\nlock/USR\nscissor/S!\nsheep/S\nsheeps/%\n")
    hunspell = Hunspell(tmp_path / "xx.dic")
    assert " ".join(sorted(hunspell.forms(without="UR"))) == "lock locks scissors sheep tries try"
    assert {"lockers", "unlocks"} <= set(hunspell.forms())
    assert "unlocker" not in set(hunspell.forms())

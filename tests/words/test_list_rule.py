import pytest

from words.importing.tables import BadFile, decode
from words.importing.word_lists import Skip, read_list
from words.lexicon.alphabets import ALPHABETS

WORDS = {"BIL", "DAG", "ÄLG"}


@pytest.fixture
def read(tmp_path):
    def read_text(text, tiles="sv", **options):
        (tmp_path / "list").write_bytes(text.encode() if isinstance(text, str) else text)
        return read_list(tmp_path / "list", ALPHABETS[tiles], **options)

    return read_text


def words(reading):
    return set(map("".join, reading.words))


@pytest.mark.parametrize(
    "text",
    [
        "betydelse;ord\ncar;bil\nday;dag\nelk;älg",
        "Djur och annat\n\nid\tPOS\tWoord\n1\tnn\tbil\n2\tnn\tdag\n3\tnn\tälg",
        "Exported by Ann, 2024\nmeaning,word\ncar,bil\nday,dag\nmeaning,word\nelk,älg",
        "#,Word\n1,bil\n2,dag\n3,älg",
        "definition word\ncar bil\nday dag\nelk älg",
        "sep=;\nord;not\nälg;a, b\n\nbil;c\ndag;d",
        "word,meaning\nbil,car\n,nothing\ndag,day\nälg,elk",
        'bil\t"a car\ndag\t"a" day\nälg\telk',
        "  90 bil\n  80 dag\n   7 älg",
        "1,0.5,bil\n2,0.3,dag\n3,0.1,älg",
        "token,n\nbil,900\ndag,80\nälg,7",
        "word,count\nbil,9\ndag,8\nälg,7\nTotal,24",
        "ord\nbil,car\ndag,day\nälg,elk",
        "language,sv\nmeaning,word\ncar,bil\nday,dag\nelk,älg",
        "1. bil\n2. dag\n3) älg",
        "bil 900\ndag 80\nälg 7",
        "3\nbil\ndag\nälg",
        "bil 1\nbil 2\ndag (1)\nälg²",
        "bil:car\ndag:day\nälg:elk",
        "bil\nTV\ndag\nälg\ntv:n\nhund(ar)",
        "bil\ndag\nälg\nfot[s]\n(o)lik",
        "älg\n\nbil\ndag",
    ],
)
def test_the_header_or_else_the_rule_finds_the_words(read, text):
    assert words(read(text)) == WORDS


@pytest.mark.parametrize("text", ["bil\nord\ndag", "bil,car\nord,word\ndag,day"])
def test_a_column_name_below_an_entry_is_a_word(read, text):
    assert words(read(text)) == {"BIL", "ORD", "DAG"}


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("lemma,word\nbilen,bil\ndagen,dag\nälgen,älg", "word"),
        ("meaning,svenska\ncar,bil\nday,dag\nelk,älg", "Svenska"),
        ("meaning,svenska\ncar,bil\nday,dag\nelk,älg", "2"),
        ("noun,bil\nnoun,dag\nnoun,älg", "2"),
        ("noun bil\nnoun dag\nnoun älg", "2"),
    ],
)
def test_an_open_column_is_refused_until_it_is_given(read, text, column):
    with pytest.raises(BadFile, match="--column"):
        read(text)
    assert words(read(text, column=column)) == WORDS


def test_what_may_be_a_mistake_is_reported(read):
    reading = read("djur\n\nbil\ndag\nTV\nälg")
    assert [line.text for line in reading.skipped[Skip.CAPITALS]] == ["TV"]
    assert [line.text for line in reading.set_apart] == ["djur"]


def test_a_german_noun_at_the_top_is_no_title(read):
    assert words(read("Haus\ngehen\nlaufen\nADAC", "de")) == {"HAUS", "GEHEN", "LAUFEN"}


@pytest.mark.parametrize("text", ["3\nbil/AD\ndag\nälg", "bil/12,3\ndag/4\nälg"])
def test_a_hunspell_file_is_refused(read, text):
    with pytest.raises(BadFile, match="Hunspell"):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "yö\n",
        "älg\nål\n",
        "año\nniño\n",
        "ÆBLE\r\nØL\r\n",
        "cœur;été\n",
        "AÇÃO\nPÉ\n",
        "Öl\nHaus\nTür\n",
        "AVÔ\nPÉ\nAÇÃO\nÀS\n" * 9,
    ],
)
def test_a_short_file_is_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("entry\ncat\ndog", "en"),
        ("mot\nbil\ndag", "sv"),
        ("mot,90\nbil,80\ndag,7", "sv"),
        ("ord\norm\nost\npil\nris\nsol\ntak", "sv"),
        ("mot\nmur\nnez\nnid\noie\npas\nrue", "fr"),
        ("lexicon\nlid\nmap\nnet\noak\npen\nrat", "en"),
    ],
)
def test_a_first_entry_that_could_be_a_header_is_kept_and_reported(read, text, tiles):
    reading = read(text, tiles)
    assert words(reading) == {line.split(",")[0] for line in text.upper().split()}
    assert [line.number for line in reading.like_a_header] == [1]


@pytest.mark.parametrize(
    "text", ["ord\nbil\ndag", "Entry\nbil\ndag", "term\nbil\ndag\nek\nfot\nhus\nis"]
)
def test_a_header_that_could_be_a_word_is_reported_with_the_way_to_keep_it(read, text):
    first, *rest = text.upper().split()
    reading = read(text)
    assert words(reading) == set(rest)
    assert [line.number for line in reading.skipped[Skip.HEADER]] == [1]
    assert words(read("word\n" + text)) == {first, *rest}


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
@pytest.mark.parametrize(
    ("text", "tiles"),
    [("bil\nälg", "sv"), ("öl\nål", "sv"), ("talo\nyö", "fi"), ("sol\nmar\naño", "es")],
)
def test_a_tiny_list_in_an_old_encoding_is_refused_until_that_is_named(read, text, tiles, encoding):
    with pytest.raises(BadFile, match=f"--encoding {encoding}"):
        read(text.encode(encoding), tiles)
    for data, named in ((text.encode(encoding), encoding), (text.encode("cp1252"), "")):
        assert words(read(data, tiles, encoding=named)) == set(text.upper().split())


def test_punctuation_from_windows_is_no_sign_of_an_old_encoding(read):
    text = "cat – a “pet”\ndog – man’s friend\nelk – a deer…"
    assert words(read(text.encode("cp1252"), "en")) == {"CAT", "DOG", "ELK"}

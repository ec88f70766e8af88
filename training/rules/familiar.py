"""The words that a position may show: known to most people, and fit for anybody's screen."""

import re

from games.engine.everyday import everyday_short_words
from words.lexicon.alphabets import Alphabet
from words.lexicon.commonness import FAMILIAR, common_words, namesakes
from words.lexicon.offensive import offensive_words

# SCOWL's size 35 has every inflection of its words, down to FORWENT, THRIVEN and ZINCS.
_ENGLISH_SIZE = 20
# Outside English, short words are counted along with initials and pieces of words.
_SHORTEST_COUNTED = 4

# Too mild to be blocked, so bots may play them. Patterns for whole words, model-labelled.
_COARSE_ANYWHERE = """anal(e|es|en)? anus bordel.* erotic.* erotis.* hitler.* idiot.* incest.*
    [ck]ondom.* nazi.* orgasm.* penis.* porn.* prostit.* se(x|ks)(e|o|i|y|ig|ual.*|uel.*)? sperm.*
    shit.* urin.* vagin.*"""
_COARSE = {
    "en": """abortions? ass(es)? bastards? bitch.* bloody boobs? butts? crap.* damn.* fart(s|ed)?
        hell morons? pee(d|s)? poop?s? rap(e|ed|es|ing|ists?) screw(ed|ing) stupid.* suck.*
        suicides? vomit.*""",
    "nl": """debiel.* drol.* eikels? flikk.* geil.* kak.* klo(o)?t.* kont.* kots.* lul.* naai.*
        pies.* pis.* poep.* reet scheet schijt.* slet.* teef teven tiet.* trut.* verdom.*
        verkracht.* zeik.* zelfmoord.*""",
    "sv": """arsle.* bajs.* fan fjärt.* helvete.* jäkla.* jäv[el].* kiss.* kåt.* piss.* porr.*
        pung.* rump.* röv(en)? självmord.* skit.* snopp.* svenne.* tutt.* våldt.*""",
    "nb": """bæsj.* drit.* fanden helvete.* jæv.* kåt.* promp.* rumpe.* rumpa selvmord.* tiss.*
        voldt.*""",
    "da": """bræk fanden fis(e|en)? helvede.* kæft lider.* lort.* numse.* pis.* prut.* røv(en)?
        satans? selvmord.* sgu skid.* tis(se.*)? voldt.*""",
    "de": """arsch.* furz.* geil.* kack.* kotz.* piss.* puff schei[sß].* selbstmord.* titte.*
        verdammt.* vergewalt.*""",
    "fr": """baise.* caca chi(e|er|ant|ante|ants) con(s|ne|nes|nerie|neries)? couill.* crotte.*
        culs? fesses? fout.* merd.* pets? pipi piss.* suicid.* viol(s|e|ee|er|eur|eurs)?""",
    "es": """caca cag[aou].* cojon.* culos? jod[aeio].* mea(r|do|da)? mierd.* pedos? pitos? pollas?
        suicid.* tetas? viola(r|da|do|dor|cion)""",
    "pt": """bosta.* bunda.* cag[aou].* coco estupr.* merda.* mij.* peid.* porra suicid.* tesao
        xixi""",
    "fi": """helvet.* itsemurh.* kakk[ao].* kus[ie].* pask.* perkele.* pers[es].* pier[ue].*
        raisk.* saatan.* seksi.* tissi.*""",
}


def familiar_words(alphabet: Alphabet) -> frozenset[str]:
    """In upper case. It takes some megabytes, so it is not kept."""
    language = alphabet.language
    common = common_words(language, _ENGLISH_SIZE if language == "en" else FAMILIAR)
    # English obscenities are read as such everywhere.
    counted = common - namesakes(language) - offensive_words(language) - offensive_words("en")
    short = filter(None, map(alphabet.spell, everyday_short_words(language)))
    words = (*(it for it in counted if len(it) >= _SHORTEST_COUNTED), *map("".join, short))
    coarse = re.compile("|".join(f"{_COARSE_ANYWHERE} {_COARSE[language]}".split()), re.IGNORECASE)
    return frozenset(word for word in words if not coarse.fullmatch(word))

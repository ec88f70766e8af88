"""Everyday words of up to three letters. Outside English the lists are model-labelled."""

from words.lexicon.commonness import common_words

_LONGEST = 3
_ENGLISH_SIZE = 40  # On SCOWL's scale: it takes in HI, OW and UM, and neither QI nor XI.

_WORDS = {
    "nl": """af al ei en er ga ik in is ja je ma me na nu of om op pa te ui uw we ze zo aan aap als
        arm bad bal bed ben bij bos bus dag dak dan dat die dit doe dus een eet elk fel gek had heb
        hem het hij hoe hun ijs jas jij jou kan kat kip koe kom kop les mag man mes met mij nee net
        nog oma ons oog ook oor opa oud pen pet rug tas toe tot uit van ver vis vol was wat weg wel
        wie wij wil wit zag zal zee zes zie zij zit zon zou""",
    "sv": """av bo by de du då ej en er få ge gå ha ja ju ko le ni nu ny om på sa se så ta te tå
        ur ut vi år åt än är öl all arm att bad bil bok bra dag dem den det dig din där eld ett far
        fel fem fin fot får för gul gör han har hav hej hem hon hur hus här jag jul kan kom kul liv
        lek man mat med men mig min mor mot mun nej när och ord oss ost röd sig sin sju sko snö sol
        som säg tak tre två ung upp vad var vem vid vit väg äta ägg öga öra""",
    "nb": """at av bo by da de du ei en er et få gi gå ha is ja jo ku le ny nå og om på sa se si så
        ta te to tå ut vi øl år alt arm bad bil ble bli bok bra dag deg dem den der det din dør egg
        far fem fin for fot fra før god gul han har hav hei her hun hus hva jeg jul kan kom lek liv
        lys mat med meg men min mor mot mye nei noe nok når opp ord oss ost rød seg sin sko snø sol
        som syv tak til tre ung var ved vei vil øre øye""",
    "da": """af at bo by da de du en er et få gå is ja jo ko le nu ny og om op os på se så te ti
        to tå ud vi æg øl år alt arm bad bil bog dag dem den der det dig din dør far fem fin fod for
        fra før god gul ham han har hav hej her hun hus ind jeg jul kan kat kom leg liv lys mad man
        med men mig min mod mor nej nok når ord ost rød sig sin sko sne sol som syv tag til tre ung
        var ved vej vil øje øre""",
    "de": """ab am an da du ei er es im in ja ob oh so um wo zu öl als alt arm auf aus bad bei bin
        bis bus das dem den der des die dir ehe ein eis elf eng für gab gar gut hat her hin hof hut
        ich ihm ihn ihr ins ist kam kuh lag mag mai mal man mir mit mut neu nie nun nur oft ohr oma
        opa ort rad rot sah see sei sie tag tee tor tun tür uhr und uns vom von vor war was weg wem
        wen wer wie wir zog zoo zug zum zur""",
    "fr": """ai an as au bu ce de du en es et eu il je la le lu ma me ne ni nu on or os ou pu sa se
        si su ta te tu un va vu age air ami aux bas bon bus car ces cou cri des dit dix dos dur eau
        est ete eux feu fil fin fou gaz ici ile ils jeu jus lac les lit loi lui mai mal mer mes moi
        mon mot mur nez nom non nos oui par pas peu pot que qui riz roi rue sac sel ses six sol son
        sur tes the toi ton une vie vin vos vue""",
    "es": """al da de di el en es fe ha he ir la le lo me mi ni no os se si su te tu un va ve vi ya
        yo ahi ala año asi aun ave bar con dar del dia dio dos era esa ese eso fin fue gas han hay
        hoy iba las les ley los luz mal mar mas mes mil mio mis muy nos oir ojo ola oro oso pan par
        paz pez pie por que red rey rio sal sed ser sin sol son soy sur sus tal tan tia tio tus una
        uno uva van ver vez voy voz""",
    "pt": """ai ao ar as da de do em eu fe ha ir ja la li lo ma me na no os ou pa pe po se so te tu
        um va ve vi ali ano aos ate ave avo bem boa bom cao ceu com cor dar das dei deu dez dia diz
        dor dos ela ele era faz fez fim foi ler lei lhe lua luz mae mal mao mar mas mau mes meu mil
        nao nas nem nos ovo pai pao paz por que rei rio rua sal sao sei sem ser seu sim sol som sou
        sua sul tem ter teu tia tio uma uva vai vem ver vez vou voz""",
    "fi": """ei en et he ja jo me ne on se te yö aie ala apu asu ele eno ero eli etu iho ikä ilo iso
        isä itä jos jää koe kun kuu luu maa muu nyt ohi oja oli olo oma osa ovi pää puu suo suu syy
        sää tai tee tie tuo työ uni vai voi vyö""",
}


def everyday_short_words(language: str) -> list[str]:
    """As text, in any case. A dictionary may lack some of them."""
    if language == "en":
        return [word for word in common_words("en", _ENGLISH_SIZE) if len(word) <= _LONGEST]
    return _WORDS[language].split()

"""UniMorph's tags, such as `N;ACC;SG`, as UD's. Those without a plain counterpart are left out."""

from functools import lru_cache

from annotator.nlp.parsing.labels import OPEN, Tags

_UPOS = {
    **{same: same for same in ("ADJ", "ADP", "ADV", "AUX", "DET", "INTJ", "NUM", "PART", "PROPN")},
    **dict.fromkeys(("V", "V.PTCP", "V.CVB", "V.MSDR"), "VERB"),
    **{"N": "NOUN", "PRO": "PRON", "ART": "DET", "CONJ": "CCONJ", "COMP": "SCONJ"},
}
# A value stands for itself in capitals, unless UniMorph's name comes before a colon.
_VALUES = {
    "Animacy": "Anim Inan Hum",
    "Aspect": "IPFV:Imp PFV:Perf Prog Hab",
    "Case": "Nom Acc Gen Dat Ins Voc Erg Abs Abl Com PRT:Par TRANS:Tra PRIV:Abe IN+ESS:Ine "
    "IN+ALL:Ill IN+ABL:Ela AT+ESS:Ade AT+ALL:All AT+ABL:Abl",
    "Definite": "Def INDF:Ind",
    "Degree": "CMPR:Cmp SPRL:Sup",
    "Gender": "Masc Fem Neut",
    "Mood": "Ind SBJV:Sub Imp COND:Cnd Opt Pot",
    "Number": "SG:Sing PL:Plur DU:Dual",
    "Person": "1 2 3",
    "Polarity": "Pos Neg",
    "Tense": "PRS:Pres PST:Past Fut",
    "VerbForm": "NFIN:Inf V.PTCP:Part V.CVB:Conv",
    "Voice": "Act Pass Mid",
}
_FEATURES = {
    name.partition(":")[0].upper(): (attribute, name.rpartition(":")[2])
    for attribute, names in _VALUES.items()
    for name in names.split()
}


def is_tag(cell: str) -> bool:
    return ";" in cell and not _UPOS.keys().isdisjoint(cell.split(";"))


@lru_cache(maxsize=10_000)
def tags_of(cell: str) -> Tags:
    names = cell.split(";")
    upos = next((_UPOS[name] for name in names if name in _UPOS), OPEN)
    features = dict(_FEATURES[name] for name in names if name in _FEATURES)
    if {"PST", "IPFV"} <= set(names):
        del features["Tense"]  # treebanks have either Past or Imp
    return Tags(upos, OPEN, "|".join(f"{key}={features[key]}" for key in sorted(features)))

"""Which tags mean noun, verb, preposition and so on, in the common tagsets or a user's own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from annotator.nlp.errors import InputError

CLASSES = ("noun", "verb", "adjective", "adverb", "preposition", "pronoun", "numeral", "other")
CONTENT = frozenset({"noun", "verb", "adjective", "adverb"})
NOMINAL = frozenset({"noun", "pronoun", "numeral"})
_ENOUGH_COVERAGE = 0.8


@dataclass(frozen=True)
class Tagset:
    name: str
    classes: dict[str, str]  # by tag, in lower case

    @classmethod
    def parse(cls, description: str, name: str = "as given") -> "Tagset":
        """Read `noun=S,SP verb=V preposition=E`."""
        classes: dict[str, str] = {}
        for item in description.split():
            word_class, _, tags = item.partition("=")
            if word_class not in CLASSES or not tags:
                raise InputError(
                    f"“{item[:40]}” does not name a word class. Write, for example, "
                    f"“noun=S,SP verb=V preposition=E”. The classes are {', '.join(CLASSES)}."
                )
            classes |= dict.fromkeys(tags.lower().split(","), word_class)
        return cls(name, classes)

    def class_of(self, tag: str) -> str:
        return self.classes.get(tag.lower(), "other")


_TAGSETS = [
    Tagset.parse(description, name)
    for name, description in {
        "UD": "noun=NOUN,PROPN verb=VERB adjective=ADJ adverb=ADV preposition=ADP pronoun=PRON "
        "numeral=NUM other=AUX,CCONJ,DET,INTJ,PART,PUNCT,SCONJ,SYM,X",
        "spelled-out": "noun=Noun verb=Verb adjective=Adjective adverb=Adverb pronoun=Pronoun "
        "preposition=Adposition,Preposition numeral=Numeral other=Conjunction,Particle,"
        "Determiner,Article,Interjection,Abbreviation,Residual",
        "TANL": "noun=S verb=V adjective=A adverb=B preposition=E pronoun=P numeral=N "
        "other=C,D,F,I,R,T,X",
        "MULTEXT-East": "noun=N verb=V adjective=A adverb=R preposition=S pronoun=P numeral=M "
        "other=C,D,I,Q,T,X,Y,Z",
        "Prague": "noun=N verb=V adjective=A adverb=D preposition=R pronoun=P numeral=C "
        "other=I,J,T,X,Z",
        "Penn": "noun=NN,NNS,NNP,NNPS verb=VB,VBD,VBG,VBN,VBP,VBZ adjective=JJ,JJR,JJS "
        "adverb=RB,RBR,RBS preposition=IN,TO pronoun=PRP,PR,WP numeral=CD "
        "other=CC,DT,EX,MD,PDT,POS,PRP$,RP,WDT,WRB",
    }.items()
]


def recognise_tagset(tags: Iterable[str]) -> Tagset | None:
    """The known tagset that covers most of these words' tags, if it covers enough."""
    counts = Counter(tag.lower() for tag in tags)

    def coverage(tagset: Tagset) -> int:
        return sum(count for tag, count in counts.items() if tag in tagset.classes)

    best = max(_TAGSETS, key=coverage)
    return best if coverage(best) > _ENOUGH_COVERAGE * counts.total() else None

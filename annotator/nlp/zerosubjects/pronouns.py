"""Which pronoun a predicate has dropped. What differs between languages is learned from trees."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from annotator.nlp.treebank.tree import BLANK, Token, Tree
from annotator.nlp.zerosubjects.clauses import features_of
from annotator.nlp.zerosubjects.verbs import has_tree, is_helper, relation

_SHOWN = ("Person", "Number", "Gender")
_AGREEING_SHARE = 0.85


@dataclass(frozen=True)
class Pronouns:
    spellings: dict[str, list[str]]  # form and lemma, by person and number, and by gender too
    agreeing: list[str]  # the non-finite forms that show the subject's gender

    @classmethod
    def learn(cls, sentences: Iterable[Tree]) -> "Pronouns":
        spellings: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        agreed: defaultdict[str, list[bool]] = defaultdict(list)
        for sentence in filter(has_tree, sentences):
            for word in sentence.words:
                if relation(word) != "nsubj" or word.head == "0":
                    continue
                feats = features_of(word.feats)
                if _is_subject_pronoun(word):
                    for key in _keys(feats):
                        spellings[key][word.form.lower(), word.lemma] += 1
                for kind, gender in _genders(verb_group(sentence.words, int(word.head) - 1)):
                    if "Gender" in feats:
                        agreed[kind].append(gender == feats["Gender"])
        return cls(
            {key: list(counts.most_common(1)[0][0]) for key, counts in spellings.items()},
            sorted(kind for kind, all_ in agreed.items() if _mostly(all_)),
        )

    def agreement(self, group: Sequence[Token]) -> dict[str, str]:
        """The subject's person, number and gender, as far as the predicate's words show them."""
        found: dict[str, str] = {}
        for word in filter(_is_finite, group):
            feats = features_of(word.feats)
            found = {name: feats[name] for name in _SHOWN if name in feats} | found
        genders = (gender for kind, gender in _genders(group) if kind in self.agreeing)
        if "Gender" not in found and (gender := next(genders, None)):
            found["Gender"] = gender
        for word in group:  # Polish "oni" and "one" differ only in this
            if found.get("Gender") and (animacy := features_of(word.feats).get("Animacy")):
                found |= {"Animacy": animacy} if word.upos in ("AUX", "VERB", "ADJ") else {}
        return {"Person": "3"} | found if "Number" in found else found

    def node(self, node_id: str, agreement: dict[str, str], deps: str) -> Token:
        """The empty node for a pronoun. Its form is blank if training had no such pronoun."""
        known = (self.spellings[key] for key in _keys(agreement) if key in self.spellings)
        form, lemma = next(known, (BLANK, BLANK))
        items = sorted(f"{name}={value}" for name, value in agreement.items())
        return Token(
            node_id, form, lemma, "PRON", feats="|".join([*items, "PronType=Prs"]), deps=deps
        )


def verb_group(words: Sequence[Token], predicate: int) -> list[Token]:
    """A predicate's auxiliaries and copulas, and then the predicate."""
    head = words[predicate]
    return [*(word for word in words if word.head == head.id and is_helper(word)), head]


def _is_finite(word: Token) -> bool:
    feats = features_of(word.feats)
    return feats.get("VerbForm") == "Fin" or (word.upos in ("AUX", "VERB") and "Person" in feats)


def _genders(group: Sequence[Token]) -> Iterator[tuple[str, str]]:
    """The genders that a predicate's words show, each with its construction.

    The auxiliary matters: an Italian participle agrees with its subject after essere, but not after
    avere.
    """
    helpers = " ".join(sorted({word.lemma for word in group[:-1] if _is_finite(word)}))
    for word in group:
        gender = features_of(word.feats).get("Gender")
        if gender and word.upos in ("AUX", "VERB", "ADJ"):
            yield f"{word.upos} after {helpers}", gender


def _is_subject_pronoun(word: Token) -> bool:
    feats = features_of(word.feats)
    is_personal = word.upos == "PRON" and feats.get("PronType") == "Prs" and "Person" in feats
    is_plain = not {"Clitic", "Poss", "Reflex"} & set(feats)
    return is_personal and is_plain and feats.get("Case", "Nom") == "Nom"


def _keys(feats: dict[str, str]) -> list[str]:
    """The keys to look a pronoun up by, most specific first. The third person needs its gender."""
    person, number, gender = (feats.get(name, BLANK) for name in _SHOWN)
    keys = [f"{person} {number} {gender}", *([f"{person} {number}"] if person != "3" else [])]
    return [f"{keys[0]} {feats['Animacy']}", *keys] if "Animacy" in feats else keys


def _mostly(outcomes: Sequence[bool]) -> bool:
    return sum(outcomes) >= _AGREEING_SHARE * len(outcomes) and len(outcomes) >= 3

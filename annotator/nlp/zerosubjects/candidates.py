"""The words that could be a verb's subject, and what speaks for each."""

from collections.abc import Iterator

from annotator.nlp.zerosubjects.clauses import (
    AGREEING,
    NOMINAL,
    VERBAL,
    Clauses,
    Word,
    agrees,
    nearby,
)

_POSSIBLE = (*NOMINAL, "DET", "ADJ", "VERB", "X", "SYM")
_SUBJECT_CASES = ("", "Nom", "Gen", "Erg", "Abs", "Par")  # the genitive follows numerals


def candidates(clauses: Clauses, verb: int) -> list[int]:
    return [
        place
        for place in nearby(range(len(clauses.words)), verb)
        if clauses.words[place].upos in _POSSIBLE and clauses.words[place].case in _SUBJECT_CASES
    ]


def candidate_features(clauses: Clauses, verb: int, place: int) -> list[str]:
    word, own = clauses.words[place], clauses.words[verb]
    agreement = clauses.agreement(verb)
    fit = " ".join(str(agrees(word, agreement, name)) for name in AGREEING)
    side = "before" if place < verb else "after"
    role = f"{'nominal' if word.upos in NOMINAL else word.upos} {word.case}"
    start = clauses.phrase_start(place)
    opener, before, after = clauses.at(start - 1), clauses.at(place - 1), clauses.at(place + 1)
    near = clauses.piece_of[place] == clauses.piece_of[verb]
    predicate = " ".join([own.lemma, *(clauses.words[p].lemma for p in clauses.partners(verb)[:1])])
    path = list(_path(clauses, verb, place))
    return [
        f"{word.kind} {side} {near}",
        f"role={role} {side} {near}",
        f"form={word.form}",
        f"lemma={word.lemma} {near}",
        f"fit={fit}",
        f"fit={fit} {role}",
        f"fit={fit} {role} {near} {side}",
        *(f"{name}={agrees(word, agreement, name)} {word.upos}" for name in AGREEING),
        f"verb shows={sorted(agreement.values())} {role} {word.feats.get('Number')} {near}",
        f"verb={own.lemma} {role} {side} {near}",
        f"predicate={predicate} {role} {side}",
        f"verb tag={own.upos} {role} {side} {near}",
        f"distance={abs(place - verb).bit_length()} {side} {word.upos in VERBAL}",
        f"opener={opener.kind} {role}",
        f"opener={opener.upos} {side} {near}",
        f"opener form={opener.form} {role}",
        f"opener form={opener.form} {word.upos in VERBAL} {side}",
        f"before={before.kind} {role}",
        f"after={after.kind} {role}",
        f"round verb={clauses.at(verb - 1).form} {role} {side}",
        f"in clause={place in clauses.clause(verb)} {role} {side}",
        f"own verb={clauses.piece_of[place] in clauses.verb_pieces} {near} {side} {role}",
        f"path={' '.join(path[:4])} {side} {word.upos in VERBAL}",
        f"path end={' '.join(path[-2:])} {side} {word.upos in VERBAL}",
        f"verbs between={min(path.count('verb'), 3)} {side} {word.upos in VERBAL}",
        f"path length={min(len(path), 6)} {side}",
        *(f"passes={step} {side}" for step in path),
        *_rivals(clauses, verb, place, role),
    ]


def _path(clauses: Clauses, verb: int, place: int) -> Iterator[str]:
    """The dividers, relative words and finite verbs that lie between a verb and a candidate."""
    step = 1 if place > verb else -1
    for between in range(verb + step, place, step):
        word = clauses.words[between]
        if between in clauses.verbs:
            if clauses.piece_of[between] != clauses.piece_of[verb]:
                yield "verb"
        elif word.upos == "PUNCT":
            yield word.form
        elif word.upos in ("CCONJ", "SCONJ"):
            yield word.upos
        elif _is_relative(word):
            yield "relative"


def _rivals(clauses: Clauses, verb: int, place: int, role: str) -> Iterator[str]:
    for other in nearby(clauses.piece(verb), verb):
        word = clauses.words[other]
        if other != place and word.upos in ("PRON", "PART", "NUM", "DET") and word.case != "Nom":
            yield f"beside={word.upos} {word.lemma if word.upos != 'NUM' else word.case} {role}"


def _is_relative(word: Word) -> bool:
    return "Rel" in word.feats.get("PronType", "")

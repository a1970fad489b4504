"""What speaks for or against a zero subject, in words: the features of Kopeć (2014), over UD's."""

from collections import Counter
from collections.abc import Iterator

from annotator.nlp.zerosubjects.clauses import NOMINAL, VERBAL, Clauses, agrees, nearby
from annotator.nlp.zerosubjects.impersonal import is_impersonal

_WIDTHS = (1, 2, 3, 5)


def statements(clauses: Clauses, verb: int) -> list[str]:
    return [*_verb(clauses, verb), *_surroundings(clauses, verb), *_windows(clauses, verb)]


def _verb(clauses: Clauses, verb: int) -> Iterator[str]:
    word = clauses.words[verb]
    agreement = clauses.agreement(verb)
    yield "the verb is finite"  # always, so it bears the bias
    yield f"the verb is “{word.lemma}”"
    yield f"the verb's form is “{word.form}”"
    yield f"the verb's tag is {word.upos}"
    yield from (f"the verb has {name}={value}" for name, value in (word.feats | agreement).items())
    yield f"the verb shows {' '.join(sorted(agreement.values())) or 'no agreement'}"
    if agreement.get("Person") in ("1", "2"):
        yield "the verb is of the first or second person"
    if is_impersonal(clauses.impersonal, word.lemma, agreement, clauses.forms_near(verb)):
        yield "the verb is listed as impersonal"
    for partner in clauses.partners(verb):
        yield f"it goes with “{clauses.words[partner].lemma}”"
        yield f"it goes with {clauses.words[partner].kind}"


def _surroundings(clauses: Clauses, verb: int) -> Iterator[str]:
    for name, offset in (("word before", -1), ("next word", 1)):
        word = clauses.at(verb + offset)
        yield f"the {name} is {word.kind}"
        yield f"the {name} is “{word.form}”"
    yield f"the second word before is {clauses.at(verb - 2).kind}"
    piece = clauses.piece(verb)
    opener = clauses.at(piece.start if clauses.piece_of[verb] else -1)
    yield f"the clause opens with “{opener.form}”"
    yield f"the clause opens with {opener.upos}"
    yield f"the verb is word {min(verb - piece.start + 1, 5)} of its clause"
    if verb == clauses.verbs[0]:
        yield "it is the sentence's first verb"
    for name, size in (("clause", len(clauses.clause(verb))), ("sentence", len(clauses.words))):
        yield from (f"the {name} has over {most} words" for most in (4, 8, 16) if size > most)
    for place in nearby(piece, verb):
        word = clauses.words[place]
        if word.upos in (*VERBAL, "PRON", "PART"):
            yield f"the clause has “{word.form}”"
        yield f"the clause has {word.kind}"


def _windows(clauses: Clauses, verb: int) -> Iterator[str]:
    """Whether one noun or two, agreeing to some degree, stand in each window round the verb."""
    sentence = range(len(clauses.words))
    windows = {
        "between the same commas or conjunctions": clauses.piece(verb),
        "in the clause": clauses.clause(verb),
        "in the sentence": sentence,
    }
    for width in _WIDTHS:
        windows[f"at most {width} before"] = range(verb - width, verb)
        windows[f"at most {width} after"] = range(verb + 1, verb + width + 1)
    agreement = clauses.agreement(verb)
    degrees = {place: _degrees(clauses, place, agreement) for place in nearby(sentence, verb)}
    for where, window in windows.items():
        found = Counter(degree for place in degrees if place in window for degree in degrees[place])
        for degree, count in found.items():
            yield f"there is a noun {degree} {where}"
            if count > 1:
                yield f"there are two nouns {degree} {where}"


def _degrees(clauses: Clauses, place: int, verb: dict[str, str]) -> list[str]:
    word = clauses.words[place]
    stands_alone = word.upos == "DET" and clauses.at(place + 1).upos not in ("NOUN", "ADJ")
    if not (word.upos in NOMINAL or stands_alone) or clauses.introducer(place):
        return []
    number = agrees(word, verb, "Number") is not False
    person = False not in (agrees(word, verb, "Person"), agrees(word, verb, "Gender"))
    nominative = clauses.may_be_nominative(word)
    degrees = {
        "(nominative)": nominative,
        "(agreeing)": number and person,
        "(nominative, same number)": nominative and number,
        "(nominative, same person and gender)": nominative and person,
        "(nominative, agreeing)": nominative and number and person,
    }
    return [degree for degree, holds in degrees.items() if holds]

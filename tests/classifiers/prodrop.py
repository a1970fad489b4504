"""An invented language that drops its subjects, tagged in UD and in a positional tagset.

The positional tags lack gender, which a noun shows by its last vowel: -a or -o.
"""

import random

from annotator.nlp.treebank.tree import Token, Tree

_ENDINGS = {("1", "Sing"): "mi", ("1", "Plur"): "mus", ("3", "Sing"): "t", ("3", "Plur"): "nt"}
_SHORT = {"Sing": "sg", "Plur": "pl", "1": "pri", "3": "ter"}
VERBS = ("vide", "porte", "kante", "lege")


def noun(stem, gender, case, number="Sing"):
    lemma = stem + ("a" if gender == "Fem" else "o")
    form = lemma + "s" * (number == "Plur") + "m" * (case == "Acc")
    feats = f"Case={case}|Gender={gender}|Number={number}"
    return Token("", form, lemma, "NOUN", f"subst:{_SHORT[number]}:{case.lower()}", feats)


def verb(lemma, person="3", number="Sing"):
    feats = f"Mood=Ind|Number={number}|Person={person}|VerbForm=Fin"
    xpos = f"fin:{_SHORT[number]}:{_SHORT[person]}"
    return Token("", lemma + _ENDINGS[person, number], lemma, "VERB", xpos, feats)


def pronoun(number):
    form = "ego" if number == "Sing" else "nos"
    feats = f"Case=Nom|Number={number}|Person=1|PronType=Prs"
    return Token("", form, form, "PRON", f"ppron:{_SHORT[number]}:nom", feats)


def clause(subject, predicate, thing, name="x"):
    """Subject, verb and object, of which the first and the last may be None."""
    arcs = [(subject, "nsubj"), (predicate, "root"), (thing, "obj")]
    arcs = [(word, relation) for word, relation in arcs if word]
    arcs.append((Token("", ".", ".", "PUNCT", "interp"), "punct"))
    root = "2" if subject else "1"
    words = tuple(
        word._replace(id=str(id), head="0" if relation == "root" else root, deprel=relation)
        for id, (word, relation) in enumerate(arcs, start=1)
    )
    return Tree(words, (f"# sent_id = {name}", f"# text = {Tree(words).text}"))


def story(count, start=0):
    """Sentences that all differ. Every third, from the first, has no subject."""
    return [_sentence(number) for number in range(start, start + count)]


def _sentence(number):
    chance = random.Random(number)
    person, size = chance.choice(list(_ENDINGS))
    genders = chance.choices(("Fem", "Masc"), k=2)
    subject = pronoun(size) if person == "1" else noun("kat", genders[0], "Nom", size)
    stem = "".join("bdfgklnprv"[int(digit)] + "i" for digit in str(number)) + "r"
    return clause(
        subject if number % 3 else None,
        verb(chance.choice(VERBS), person, size),
        noun(stem, genders[1], "Acc", chance.choice(("Sing", "Plur"))),
        f"s{number}",
    )


def with_cells(sentences, **cells):
    """The same value in some columns of every word."""
    return [each.with_words(word._replace(**cells) for word in each.words) for each in sentences]


def old_tags(sentences):
    """As a corpus that has only the positional tags."""
    return with_cells(sentences, upos="_", feats="_")


def with_word(sentence, word_id, **cells):
    return sentence.with_words([sentence.words[word_id - 1]._replace(**cells)])

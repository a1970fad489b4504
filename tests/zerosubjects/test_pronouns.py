"""Which pronoun a verb has dropped."""

from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.zerosubjects.pronouns import Pronouns


def clause(pronoun, verb, animacy):
    shared = f"Animacy={animacy}|Gender=Masc|Number=Plur"
    subject = Token(
        "1", pronoun, "on", "PRON", "_", f"{shared}|Person=3|PronType=Prs", "2", "nsubj"
    )
    return Tree(
        (subject, Token("2", verb, "stać", "VERB", "_", f"{shared}|VerbForm=Fin", "0", "root"))
    )


def test_a_pronoun_agrees_in_animacy_where_the_verb_shows_it():
    people, things = clause("oni", "stali", "Hum"), clause("one", "stały", "Inan")
    pronouns = Pronouns.learn([people, things, things])
    for tree in (people, things):
        agreement = pronouns.agreement([tree.words[1]])
        assert pronouns.node("0.1", agreement, "_").form == tree.words[0].form

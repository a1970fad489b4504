"""The simulated correction loop."""

from annotator.nlp.parsing.replay import Loop
from annotator.nlp.parsing.training import Settings
from tests.parsing.toy import everyday, statutes, toy_parser

EASY, HARD = everyday(2, seed=1), statutes(2)


def first_step(order, held_out=frozenset()):
    loop = Loop(2, order, Settings(seconds=0.5), held_out)
    return next(loop.play(toy_parser(), everyday(60), [*EASY, *HARD]))


def test_doubt_brings_the_unfamiliar_sentences_first():
    step = first_step("doubt")
    assert step.parser.learned - toy_parser().learned == {one.text_hash for one in HARD}
    assert step.corrections >= 2  # each "shall" at least


def test_a_held_out_text_is_corrected_but_not_learned():
    step = first_step("file", frozenset({EASY[0].text_hash}))
    assert step.parser.learned - toy_parser().learned == {EASY[1].text_hash}
    assert (step.sentences, step.corrections) == (2, 0)

"""The simulated correction loop."""

from annotator.nlp.parsing.replay import Loop
from annotator.nlp.parsing.training import Settings
from tests.parsing.toy import everyday, scores, statutes, toy_parser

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


def test_questions_go_to_the_doubtful_words_and_end_when_there_are_none():
    pool = [*EASY, *statutes(6)]
    loop = Loop(2, "questions", Settings(), frozenset())
    steps = list(loop.play(toy_parser(), everyday(60), pool))
    first, last = steps[0], steps[-1]
    assert first.words == 2
    assert first.corrections > 0
    assert last.words < sum(len(sentence.words) for sentence in pool) / 2
    assert scores(last.parser, statutes(10, seed=1))["LAS"] >= 98

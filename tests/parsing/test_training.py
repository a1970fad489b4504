"""Training from nothing, and updates."""

from collections.abc import Sequence
from functools import cache
from itertools import count

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.parsing import fitting
from annotator.nlp.parsing.training import Settings, train, update
from tests.parsing.toy import (
    blanked,
    changed,
    everyday,
    parsed,
    relabelled,
    scores,
    statutes,
    toy_parser,
)
from tests.samples import tree


@cache
def updated_parser():
    return update(toy_parser(), statutes(5), everyday(60), Settings())


@pytest.mark.parametrize("sentences", [[], [tree("no/DET trees/NOUN")]])
def test_training_without_trees_is_refused(sentences):
    with pytest.raises(InputError, match="nothing to learn from"):
        train(sentences, Settings())


@pytest.mark.parametrize("sentences", [[], [tree("bare words")]])
def test_an_update_without_annotation_is_refused(sentences):
    with pytest.raises(InputError, match="nothing to learn from"):
        update(toy_parser(), sentences, everyday(60), Settings())


def test_a_step_that_overflows_does_not_spoil_the_model(monkeypatch):
    steps, loss = count(), fitting.loss

    def overflowing(*arguments, **options):
        return loss(*arguments, **options) * (float("inf") if next(steps) == 5 else 1)

    monkeypatch.setattr(fitting, "loss", overflowing)
    gold = everyday(60)
    assert scores(train(gold, Settings()), gold)["LAS"] > 95


def test_the_seed_decides_the_model():
    def doubt(seed):
        return next(train(everyday(2), Settings(seed=seed)).parse(statutes(1))).doubt

    assert doubt(1) == doubt(1) != doubt(2)


def test_training_ends_by_its_deadline_with_its_progress_complete():
    ticks, shares = count(), []
    train(everyday(300), Settings(seconds=90, clock=ticks.__next__), progress=shares.append)
    assert 70 < next(ticks) <= 90
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_blanks_and_broken_trees_are_not_learned():
    gold = [blanked(sentence, "xpos", "lemma", "feats") for sentence in everyday(20)]
    bare = [sentence.without_annotation() for sentence in everyday(20)]
    broken = [changed(gold[0], 1, head="99"), changed(gold[1], 1, head="1")]
    parser = train([*gold, *bare, *broken], Settings())
    assert parser.columns == {"UPOS", "HEAD", "DEPREL"}
    assert parsed(parser, bare) == gold


def test_a_scheme_with_several_roots_gets_them_unless_told_otherwise():
    gold = [changed(one, len(one.words), head="0", deprel="AuxK") for one in everyday(15)]
    parser = train(gold, Settings())
    assert parsed(parser, gold) == gold
    [single] = parsed(parser, gold[:1], several_roots=False)
    assert [word.head for word in single.words].count("0") == 1


def test_weights_decide_between_sources_that_disagree():
    usual, rare, ignored = everyday(24), relabelled(everyday(6, 1), "obj", "patient"), statutes(1)
    weights = [0.1] * 24 + [5] * 6 + [0]
    parser = train([*usual, *rare, *ignored], Settings(), weights=weights)
    assert {one.words[-2].deprel for one in parsed(parser, everyday(5, seed=2))} == {"patient"}
    assert not parser.knows("shall")


def test_confidence_follows_accuracy_on_the_dev_sentences():
    """The parser cannot get a third of these words right, and only the dev sentences show it."""
    dev = relabelled(everyday(30, seed=1), "det", "amod")
    parser = train(everyday(15), Settings(), dev=dev)
    confidence = 100 - 100 * sum(proposal.doubt for proposal in parser.parse(dev)) / len(dev)
    assert confidence == pytest.approx(scores(parser, dev)["LAS"], abs=15)
    assert parser.learned == {sentence.text_hash for sentence in everyday(15)}


def test_an_update_learns_new_words_tags_and_relations():
    found = scores(updated_parser(), statutes(20, seed=1))
    assert min(found[key] for key in ("LAS", "UPOS", "XPOS")) >= 98
    assert updated_parser().knows("shall")
    assert updated_parser().knows("cats")
    assert updated_parser().learned == {one.text_hash for one in [*everyday(60), *statutes(5)]}


def test_an_update_forgets_nothing():
    assert scores(updated_parser(), everyday(40, seed=1))["LAS"] >= 98


def test_an_update_without_the_old_sentences_learns_and_keeps_what_it_knew():
    parser = update(toy_parser(), statutes(40), [], Settings())
    assert scores(parser, statutes(20, seed=1))["LAS"] >= 98
    assert scores(parser, everyday(40, seed=1))["LAS"] >= 98


def test_an_update_leaves_its_parent_untouched():
    before = list(toy_parser().parse(statutes(3)))
    update(toy_parser(), statutes(1), [], Settings())
    assert list(toy_parser().parse(statutes(3))) == before
    assert not toy_parser().knows("shall")


def test_an_update_reads_only_a_sample_of_a_large_history():
    class History(Sequence):
        sentences, reads = everyday(60), 0

        def __len__(self):
            return 1_000_000

        def __getitem__(self, index):
            self.reads += 1
            return self.sentences[index % 60]

    update(toy_parser(), statutes(1), history := History(), Settings())
    assert 0 < history.reads < 1000


def test_an_update_moves_less_where_most_of_the_old_data_is_not_at_hand():
    """As in a project that starts from an outside model, and can replay only its corrections."""

    def distance_moved(replay):
        before = toy_parser().model.network.biaffine.weight
        after = update(toy_parser(), statutes(2), replay, Settings()).model.network.biaffine.weight
        return (after - before).norm().item()

    assert distance_moved(everyday(60)[:2]) < 0.5 * distance_moved(everyday(60))


def test_a_training_that_time_cut_far_short_says_so():
    hurried = train(everyday(300), Settings(seconds=10, clock=count().__next__))
    assert (hurried.undertrained, toy_parser().undertrained) == (True, False)


def test_an_update_can_forget_the_words_that_left_the_data(tmp_path):
    parser = update(updated_parser(), [], everyday(60), Settings(), forget=True)
    parser.save(tmp_path)
    assert not any("shall" in file.read_text() for file in tmp_path.glob("*.json"))
    assert parser.learned == toy_parser().learned
    assert scores(parser, everyday(40, seed=1))["LAS"] >= 98

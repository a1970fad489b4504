from itertools import product

from hypothesis import assume, given
from hypothesis import strategies as st

from annotator.nlp.treebank.adjudication import adjudicated, disagreements
from annotator.nlp.treebank.boundaries import merge_sentences, split_sentence
from annotator.nlp.treebank.carrying import carry_extras, changed_arcs, move_mirrored_deps
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.structure import Severity, find_problems, is_whole_tree
from tests.samples import conllu, tree
from tests.strategies import sentences


def test_the_head_lists_that_pass_are_as_many_as_cayleys_formula_says():
    lists = [tree(" ".join(f"w/X/{h}/dep" for h in heads)) for heads in product(range(6), repeat=4)]
    assert sum(is_whole_tree(each, several_roots=False) for each in lists) == 4**3
    assert sum(is_whole_tree(each, several_roots=True) for each in lists) == 5**3


@given(sentences(), sentences())
def test_merging_and_splitting_again_gives_both_sentences_back(first, second):
    merged = merge_sentences(first, second, several_roots=True)
    assert read_sentence(conllu(merged)) == merged
    halves = split_sentence(merged, len(first.words) + 1)
    assert [half.tokens for half in halves] == [first.tokens, second.tokens]


@given(sentences(min_words=2), st.data())
def test_halves_are_readable_and_point_at_nothing_outside_themselves(whole, data):
    before = data.draw(st.integers(2, len(whole.words)))
    assume(any(token.span.start == before for token in whole.surface_tokens))
    halves = split_sentence(whole, before)
    assert [t.form for half in halves for t in half.tokens] == [t.form for t in whole.tokens]
    for half in halves:
        assert read_sentence(conllu(half)) == half
        severities = {problem.severity for problem in find_problems(half, several_roots=False)}
        assert severities <= {Severity.INCOMPLETE}


def test_a_split_keeps_text_comments_true_and_ids_apart():
    whole = tree("Go/VERB/0/root Stop/VERB/1/conj", "# newpar", "# sent_id = a", "# text = Go Stop")
    first, second = split_sentence(whole, 2)
    assert (first.comment("text"), second.comment("text")) == ("Go", "Stop")
    assert first.comment("sent_id") == "a" != second.comment("sent_id")
    assert second.comment("newpar") is None


def with_deps(sentence, deps):
    return sentence.with_words([sentence.words[2]._replace(deps=deps)])


def test_the_enhanced_arc_that_mirrored_the_old_one_moves_and_the_others_are_flagged():
    before = with_deps(tree("saw/V/0/root it/N/1/obj there/N/1/obl"), "1:obl:in|2:acl")
    after = with_deps(tree("saw/V/0/root it/N/1/obj there/N/2/nmod"), "1:obl:in|2:acl")
    moved, flagged = move_mirrored_deps(before, after)
    assert moved.words[2].deps == "2:acl|2:nmod"
    assert [problem.word for problem in flagged] == ["3"]


def test_extra_cells_and_arcs_follow_their_words_past_an_insertion():
    before = tree("buyer/N/2/nsubj pays/V/0/root")
    before = before.with_words(word._replace(extra=(word.form.upper(),)) for word in before.words)
    after = carry_extras(before, tree("the/D/2/det buyer/N/3/nsubj pays/V/0/root"))
    assert [word.extra for word in after.words] == [(), ("BUYER",), ("PAYS",)]
    assert [word.form for word in changed_arcs(before, after)] == ["the"]


def test_adjudication_takes_each_disputed_part_from_the_tree_that_was_picked():
    trees = [tree("a/DET/2/det b/NOUN/0/root", "# x"), tree("a/PRON/2/nsubj b/NOUN/0/root", "# y")]
    assert [(point.word, point.aspect) for point in disagreements(trees)] == [
        ("1", "arc"),
        ("1", "tags"),
    ]
    assert adjudicated(trees, [0, 1]) == tree("a/PRON/2/det b/NOUN/0/root", "# x", "# y")


def test_trees_with_different_words_are_chosen_whole():
    trees = [tree("cannot/AUX/0/root"), tree("can/AUX/0/root not/PART/1/advmod")]
    assert adjudicated(trees, [1]) == trees[1]

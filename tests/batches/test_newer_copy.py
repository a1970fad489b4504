"""Matching a copy's sentences to the stored ones, and judging them against their history."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.audits.cells import with_cells
from annotator.nlp.batches.differences import differences
from annotator.nlp.batches.matching import Identity, match_sentences
from annotator.nlp.batches.newer_copy import Base, History, judge_copy
from annotator.nlp.batches.origins import possible_origins
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.treebank.tree import Token, Tree
from tests.samples import tree

UPLOAD = tree("Dogs/X/2/dep bark/X/0/root loudly/X/2/dep", "# sent_id = 1")
TEXTS = ["The court shall sit.", "Members may vote.", "Nobody is above the law.", "Repealed."]


def tagged(base=UPLOAD, **tags):
    return with_cells(base, {(word[1:], "upos"): tag for word, tag in tags.items()})


def judge(copy, trees, proposals=None, bases=(0,)):
    history = History(trees, [Base(step) for step in bases], (), proposals or {})
    return judge_copy(copy, replace(history, edited=len(trees) > 1))


def identities(texts, ids=False):
    return [Identity(str(n) * ids, text, frozenset([text])) for n, text in enumerate(texts)]


def test_renumbered_ids_do_not_pair_different_sentences():
    incoming = identities(["A wholly new opening.", *TEXTS], ids=True)
    assert match_sentences(incoming, identities(TEXTS, ids=True)) == {1: 0, 2: 1, 3: 2, 4: 3}


def test_a_reworded_sentence_is_found_by_its_place():
    incoming = identities([TEXTS[0], "Quite new.", "Members may not vote.", TEXTS[2]])
    assert match_sentences(incoming, identities(TEXTS)) == {0: 0, 2: 1, 3: 2}


def test_a_repeated_text_pairs_with_the_one_after_its_neighbour():
    stored = identities([TEXTS[3], TEXTS[0], TEXTS[3]])
    assert match_sentences(identities([TEXTS[0], TEXTS[3]]), stored) == {0: 1, 1: 2}


def test_an_old_version_is_stale():
    assert judge(UPLOAD, [UPLOAD, tagged(w1="NOUN")]).kind == Kind.STALE


def test_an_edit_of_an_old_version_is_combined_with_newer_work():
    found = judge(tagged(w2="VERB"), [UPLOAD, tagged(w1="NOUN")])
    assert (found.kind, found.tree) == (Kind.CHANGED, tagged(w1="NOUN", w2="VERB"))


def test_two_values_for_one_cell_conflict():
    found = judge(tagged(w1="PROPN"), [UPLOAD, tagged(w1="NOUN")])
    assert found.kind == Kind.CONFLICT
    assert "UPOS of 1 “Dogs”" in found.reason


NOTE = "# proposal = by Treemend's parser, model 3; not checked by a person"


def test_only_a_copy_known_to_be_of_the_latest_version_may_correct_a_correction():
    latest = tagged(w1="NOUN", w2="VERB", w3="ADJ")
    copy, trees = tagged(latest, w3="ADV"), [UPLOAD, latest]
    assert judge(copy, trees, bases=[1]) == Verdict(Kind.CHANGED, copy)
    assert judge(copy, trees, bases=[0, 1]).kind == Kind.CONFLICT
    assert judge(tagged(latest, w3="X"), trees, bases=[0, 1]).kind == Kind.STALE


def test_a_cell_that_was_changed_and_changed_back_is_still_a_persons():
    trees = [UPLOAD, tagged(w1="NOUN"), UPLOAD]
    assert judge(tagged(w1="NOUN", w2="VERB"), trees).kind == Kind.CONFLICT


def test_a_download_is_ruled_out_only_by_most_of_the_sentences_that_tell():
    upload, download = dict(enumerate("aaaa")), dict(enumerate("bbbb"))

    def origins(file, from_files=()):
        return possible_origins(dict(enumerate(file)), [upload, download], from_files)

    assert (origins("bbbx"), origins("aaax")) == ([1], [0])
    assert origins("bxxx") == origins("bbba") == origins("bbbx", {"b"}) == [0, 1]


def test_a_copy_made_from_the_parsers_tree_keeps_what_a_person_corrected_in_that():
    blank, copy = UPLOAD.without_annotation(), replace(UPLOAD, comments=(*UPLOAD.comments, NOTE))
    found = judge(tagged(copy, w2="VERB"), [blank, tagged(w1="NOUN")], {3: UPLOAD})
    assert (found.kind, found.tree) == (Kind.CHANGED, tagged(w1="NOUN", w2="VERB"))


def test_an_exported_proposal_is_a_change_only_where_someone_is_known_to_have_edited_it():
    exported = replace(UPLOAD, comments=(*UPLOAD.comments, NOTE))
    history, mended = [UPLOAD.without_annotation()], tagged(exported, w1="NOUN")
    assert judge(exported, history, {3: UPLOAD}) is None
    assert judge(mended, history, {3: UPLOAD}) == Verdict(Kind.CHANGED, tagged(w1="NOUN"))
    assert judge(mended, history, {4: UPLOAD}).kind == Kind.CONFLICT


def test_a_copy_without_comments_keeps_the_stored_ones():
    assert judge(tree("Dogs/X/2/dep bark/X/0/root loudly/X/2/dep"), [UPLOAD]) is None


changes = st.dictionaries(
    st.tuples(st.sampled_from("123"), st.sampled_from(["upos", "lemma"])), st.sampled_from("ABC")
)


@given(here=changes, there=changes)
def test_an_edited_old_copy_never_silently_undoes_an_edit_made_here(here, there):
    current = with_cells(UPLOAD, here)
    found = judge(with_cells(UPLOAD, there), [UPLOAD, current])
    if found and found.kind == Kind.CHANGED:
        assert found.tree == with_cells(UPLOAD, here | there) == with_cells(UPLOAD, there | here)


def test_a_word_that_was_only_renumbered_is_no_difference():
    longer = tree("The/X/2/det Dogs/X/3/dep bark/X/0/root loudly/X/3/dep", "# sent_id = 1")
    assert list(differences(UPLOAD, longer)) == [("1", "The", "FORM", "", "The")]


def test_a_list_shows_the_entries_that_differ_and_an_empty_node_its_cells():
    before = Tree((Token("1", "bark", feats="Mood=Ind|Tense=Pres"),))
    dropped = Token("0.1", "_", upos="PRON", deps="1:nsubj")
    after = Tree((dropped, Token("1", "bark", feats="Mood=Ind|Tense=Past")))
    assert list(differences(before, after)) == [
        ("0.1", "_", "empty node", "", "0.1 PRON 1:nsubj"),
        ("1", "bark", "FEATS", "Tense=Pres", "Tense=Past"),
    ]


def test_a_sentence_that_has_the_text_is_matched_before_one_that_once_had_it():
    home, go = Identity("", "home", frozenset("h")), Identity("", "Go", frozenset("gh"))
    assert match_sentences([home], [go, home]) == {0: 1}
    assert match_sentences([home, home], [go, home]) == {0: 0, 1: 1}

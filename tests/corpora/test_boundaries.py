"""Splits and merges keep what hangs on a sentence and on its words."""

from dataclasses import replace

import pytest

from annotator.nlp.treebank.reading import read_sentence
from tests.rich_samples import LIKE_EWT, LIKE_GUM, spaced
from tests.samples import conllu, edited, tree

PETS = spaced("""
    # parallel_id = pets/1
    # text_fr = Les chiens courent
    # sent_id = a
    1 Dogs NOUN 2 nsubj
    2 run VERB 0 root

    # newpar
    # parallel_id = pets/2
    # text_fr = Les chats dorment
    # note = check this
    # sent_id = b
    1 Cats NOUN 2 nsubj _ CxnElt=2:Rest.Actor
    2 sleep VERB 0 root _ Cxn=Rest

    # text_fr = Les poissons nagent
    # sent_id = c
    1 Fish NOUN 2 nsubj
    2 swim VERB 0 root
""")
EXPRESSIONS = """# global.columns = ID FORM HEAD DEPREL PARSEME:MWE
1\tput\t0\troot\t1:VPC.full
2\tit\t1\tobj\t*
3\tdown\t1\tprt\t1

1\tpay\t0\troot\t1:VPC.semi
2\tup\t1\tprt\t1

"""


def merge(person, sentence):
    state = person.open(sentence)
    body = {"version": state["version"], "conllu": state["conllu"]}
    following = {"following_version": state["following"]["version"]}
    return person.post(f"sentences/{sentence}/merge/", body | following)


def split(person, sentence, before):
    state = person.open(sentence)
    body = {"version": state["version"], "conllu": state["conllu"], "before": before}
    return person.post(f"sentences/{sentence}/split/", body)["sentences"]


def last_column(text):
    return [line.split("\t")[-1] for line in text.split("\n") if "\t" in line]


@pytest.mark.parametrize(
    "trees", [PETS, LIKE_EWT[1:], LIKE_GUM], ids=["pets", "graphs", "mentions"]
)
def test_splitting_undoes_a_merge_byte_for_byte(ada, project, trees):
    corpus = ada.upload(project, trees)
    first = ada.sentence_ids(corpus)[0]
    for _ in range(2):
        merge(ada, first)
        split(ada, first, len(trees[0].words) + 1)
        assert ada.export(corpus) == conllu(*trees)


def test_two_merges_are_undone_in_either_order_with_the_edits_made_since(ada, project):
    corpus = ada.upload(project, PETS)
    first = ada.sentence_ids(corpus)[0]
    merge(ada, first)
    merge(ada, first)
    ada.edit(first, 4, approve=False, head="2", deprel="parataxis", lemma="doze")
    _, rest = split(ada, first, 3)
    split(ada, rest["id"], 3)
    dozing = edited(conllu(PETS[1]), 2, lemma="doze")
    assert ada.export(corpus) == conllu(PETS[0]) + dozing + conllu(PETS[2])


def test_a_merge_leaves_one_comment_for_each_key_and_renumbers_ids_in_misc(ada, project):
    merged = read_sentence(merge(ada, ada.sentence_ids(ada.upload(project, PETS))[0])["conllu"])
    assert merged.comments == (
        "# parallel_id = pets/1",
        "# text_fr = Les chiens courent Les chats dorment",
        "# sent_id = a",
        "# text = Dogs run Cats sleep",
        "# note = check this",
    )
    assert merged.words[2].misc == "CxnElt=4:Rest.Actor"


def test_a_split_leaves_a_documents_comments_first_and_each_mention_by_its_head(ada, project):
    halves = split(ada, ada.sentence_ids(ada.upload(project, LIKE_GUM))[0], 5)
    first, second = (read_sentence(half["conllu"]) for half in halves)
    assert first.comments[:-1] == LIKE_GUM[0].comments[:-1]
    assert second.comments[1:] == ("# speaker = Ann", "# text = houses sell roof tiles.")
    assert (first.words[3].misc, second.words[0].misc) == (
        "Entity=(e3-place-1)e1)",
        "Entity=(e2-place-1)",
    )


def test_expressions_are_numbered_apart_and_follow_their_words(ada, project):
    corpus = ada.upload(project, EXPRESSIONS, file_name="verbs.conllup")
    first = ada.sentence_ids(corpus)[0]
    merge(ada, first)
    assert last_column(ada.export(corpus)) == ["1:VPC.full", "*", "1", "2:VPC.semi", "2"]
    split(ada, first, 4)
    assert ada.export(corpus) == EXPRESSIONS
    ada.save(ada.open(first), conllu(tree("it do wn")), approve=False)
    ada.save(ada.open(first), conllu(tree("it do wn now")), approve=False)
    assert last_column(ada.export(corpus))[:4] == ["*", "1:VPC.full", "1", "*"]


def test_a_thread_follows_its_word_through_a_merge_an_insertion_and_a_split(ada, project):
    first, second, _ = ada.sentence_ids(ada.upload(project, PETS))
    ada.post(f"sentences/{second}/threads/", {"text": "Root?", "word": "2", "form": "sleep"})

    def words_with_threads(sentence):
        return [thread["word"] for thread in ada.all(f"sentences/{sentence}/threads/")]

    merge(ada, first)
    assert words_with_threads(first) == ["4"]
    ada.save(ada.open(first), conllu(tree("Dogs run Old Cats sleep")), approve=False)
    assert words_with_threads(first) == ["5"]
    _, half = split(ada, first, 3)
    assert (words_with_threads(first), words_with_threads(half["id"])) == ([], ["3"])


def test_a_tree_from_before_a_split_is_refused_in_both_halves(ada, project):
    corpus = ada.upload(project, LIKE_EWT[:1])
    halves = split(ada, ada.sentence_ids(corpus)[0], 5)
    for half in halves:
        refused = ada.save(half, edited(conllu(LIKE_EWT[0]), 1, form="Lodgers"), approve=False)
        assert (refused.status, "repeat or drop text" in refused.text) == (400, True)
    assert ada.save(halves[0], conllu(tree("Tenants want to paint .")), approve=False).status == 200


def test_a_tree_from_before_a_merge_is_refused_until_the_merge_is_undone(ada, project):
    first = ada.sentence_ids(ada.upload(project, PETS))[0]
    merged = merge(ada, first)
    assert merged["reshaped_version"] == merged["version"]
    assert [ada.save(merged, conllu(each)).status for each in PETS[:2]] == [400, 400]
    half, _ = split(ada, first, 3)
    respelled = replace(read_sentence(edited(half["conllu"], 1, form="Hounds")), comments=())
    assert ada.save(half, conllu(respelled)).status == 200


def test_the_editor_is_told_the_status_of_the_sentence_that_it_would_merge(ada, project):
    first, second, _ = ada.sentence_ids(ada.upload(project, PETS))
    ada.save(ada.open(second))
    assert ada.open(first)["following"]["status"] == "approved"

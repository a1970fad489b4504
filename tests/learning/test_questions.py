"""Answers about single words train and are pinned, but are never gold."""

import random

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import load_trees, rows_to_learn
from annotator.nlp.treebank.pinning import contradicts, with_arcs_of
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.structure import is_whole_tree
from tests.samples import blanked, conllu, numbered, tree

FEES = tree("Pay/VERB/0/root the/DET/3/det fee/NOUN/1/obj")


def random_tree(rng, size):
    order = rng.sample(range(1, size + 1), size)
    heads = {word: rng.choice(order[:place] or [0]) for place, word in enumerate(order)}
    return tree(" ".join(f"w/X/{heads[word]}/r{word}" for word in sorted(heads)))


def test_any_arcs_of_one_tree_can_be_pinned_in_another():
    for seed in range(300):
        rng = random.Random(seed)
        proposed, gold = random_tree(rng, 7), random_tree(rng, 7)
        answers = rng.sample(gold.words, rng.randint(1, 7))
        known = gold.without_annotation().with_words(answers)
        pinned = with_arcs_of(proposed, known, several_roots=False)
        assert is_whole_tree(pinned, several_roots=False), seed
        assert set(answers) <= set(pinned.words), seed
        for word in gold.words:
            assert not contradicts(known, word.id, word.head, several_roots=False), seed


def send(person, question, action="answer", **body):
    asked = {"words_hash": question["words_hash"], "word": question["word"]}
    return person.send(
        "POST", f"sentences/{question['sentence']}/questions/{action}/", asked | body
    )


def arcs_to_learn(project):
    trees = load_trees(row.revision for row in rows_to_learn(Project.objects.get(pk=project)))
    return [" ".join(word.head for word in each.words) for each in trees]


def test_an_answer_trains_and_is_pinned_but_approves_nothing(ada, project):
    ada.upload(project, numbered(30), "train")
    odd = [tree(f"Who{n} may{n} say what , or why not{n} ?") for n in range(30)]
    corpus = ada.upload(project, odd)
    ada.work()
    questions = ada.get(f"projects/{project}/questions/")["results"]
    splits = {row["id"]: row["split"] for row in ada.sentences(corpus)}
    assert {splits[each["sentence"]] for each in questions} == {"train"} != set(splits.values())
    assert [each["confidence"] for each in questions] == sorted(e["confidence"] for e in questions)
    assert {each["word"] for each in questions}.isdisjoint({5, 9})

    question = questions[0]
    sentence, word = question["sentence"], question["word"]
    before = ada.open(sentence)
    assert send(ada, question, head=9, relation="odd").status == 204
    for _ in ("before the update", "after it"):
        state = ada.open(sentence)
        shown = read_sentence(state["conllu"])
        assert shown.words[word - 1][6:8] == ("9", "odd")
        assert is_whole_tree(shown, several_roots=False)
        assert state["answered_arcs"] == [word]
        assert (state["status"], state["version"]) == ("new", before["version"])
        ada.work()
    assert state["proposal"]["model"] != before["proposal"]["model"]
    assert read_sentence(state["proposal"]["conllu"]).words[word - 1].deprel == "odd"
    assert ada.all(f"projects/{project}/models/")[0]["corrected_words"] == 1
    assert ada.send("GET", f"corpora/{corpus}/export/").text == conllu(*odd)
    assert ada.send("GET", f"corpora/{corpus}/export/?status=approved").text == ""


def test_answers_are_checked_can_be_taken_back_and_give_way_to_a_saved_tree(ada, project, member):
    bea = member("bea")
    corpus = ada.upload(project, blanked([FEES]))
    [sentence] = ada.sentence_ids(corpus)
    ada.post(f"sentences/{sentence}/move/", {"split": "train"})
    the, fee = ({"sentence": sentence, "words_hash": FEES.words_hash, "word": n} for n in (2, 3))

    for _ in range(2):
        assert send(bea, the, head=3, relation="det").status == 204
    assert arcs_to_learn(project) == ["_ 3 _"]
    for person, question, body, cause in [
        (ada, the, {"head": 1, "relation": "det"}, "another answer"),
        (ada, fee, {"head": 2, "relation": "obj"}, "cycle"),
        (ada, fee, {"head": 4, "relation": "obj"}, "no word 4"),
        (ada, fee, {"head": 1, "relation": "a\tb"}, "without spaces"),
        (ada, fee | {"words_hash": "other"}, {"head": 1, "relation": "obj"}, "changed"),
        (ada, the, {"action": "withdraw"}, "someone else's"),
    ]:
        assert cause in send(person, question, **body).json["detail"]
    assert send(ada, fee, head=1, relation="obj").status == 204
    assert send(bea, the, "withdraw").status == 204
    assert arcs_to_learn(project) == ["_ _ 1"]

    ada.change_project(project, require_review=True, double_share=100)
    assert send(bea, the, head=3, relation="det").status == 403
    assert not ada.open(sentence)["own_copy"]
    ada.change_project(project, require_review=False, double_share=0)

    ada.post(f"sentences/{sentence}/move/", {"split": "test"})
    assert arcs_to_learn(project) == []
    assert "held out" in send(ada, the, head=3, relation="det").json["detail"]
    ada.post(f"sentences/{sentence}/move/", {"split": "train"})
    assert arcs_to_learn(project) == ["_ _ 1"]
    assert ada.save(ada.open(sentence), conllu(FEES)).status == 200
    assert arcs_to_learn(project) == ["0 3 1"]


def test_a_batch_relabels_answers_and_its_revert_leaves_later_ones(ada, project):
    ada.upload(project, numbered(30), "train")
    [sentence] = ada.sentence_ids(ada.upload(project, blanked([FEES])))
    ada.post(f"sentences/{sentence}/move/", {"split": "train"})
    the, fee = ({"sentence": sentence, "words_hash": FEES.words_hash, "word": n} for n in (2, 3))
    assert send(ada, the, head=3, relation="odd").status == 204
    assert send(ada, fee, head=1, relation="odd").status == 204
    ada.work()

    def labels():
        answered = load_trees([rows_to_learn(Project.objects.get(pk=project))[0].revision])
        shown = read_sentence(ada.open(sentence)["conllu"])
        [same] = {tuple(word.deprel for word in each.words[1:]) for each in (*answered, shown)}
        return same

    rules = "pattern { e: V -[odd]-> X } commands { e.label = even }"
    batch = ada.post(f"projects/{project}/batches/", {"rules": rules})["id"]
    ada.post(f"batches/{batch}/apply/")
    assert labels() == ("even", "even")

    assert send(ada, fee, "withdraw").status == 204
    assert send(ada, fee, head=1, relation="even").status == 204
    ada.post(f"batches/{batch}/revert/")
    assert labels() == ("odd", "even")

import pytest

from annotator.nlp.treebank.reading import read_sentence
from tests.classifiers.prodrop import clause, noun, old_tags, story, verb, with_cells, with_word
from tests.classifiers.tools import TO_UD, apply, exported, tables, train
from tests.samples import edited

NOT_ZERO = "ZeroSubject=No|ZeroSubjectChecked=Yes"


@pytest.fixture
def treebank(ada, project):
    return ada.upload(project, story(45), "train")


def marks(sentences):
    return [word.misc for each in sentences for word in each.words if word.upos == "VERB"]


def test_marks_and_pronouns_are_applied_and_reverted_and_spare_listed_verbs(ada, project, treebank):
    model = train(ada, project, "detectors", treebank)
    report = tables(ada, model)
    assert report["scores"]["Balanced"] == [100, 100, 100, 100]
    assert report["scores"]["Majority class"][0] == 66.67
    assert report["parser"] == {} and report["curve"] and report["rules"]

    ada.call("PUT", f"tool-models/{model['id']}/", {"impersonal": "Pluve\r\n\r\n"})
    trees = [*story(2, start=300), clause(None, verb("pluve"), None)]
    corpus = ada.upload(project, trees)
    batch = apply(ada, model, corpus, pronouns=True)
    result = exported(ada, corpus)
    assert marks(result) == ["ZeroSubject=Yes", "ZeroSubject=No", "ZeroSubject=Yes"]
    assert [each.tokens[0].id for each in result] == ["0.1", "1", "1"]
    assert "empty node" in ada.browser.get(f"/batches/{batch}/").text
    ada.post(f"batches/{batch}/revert/")
    assert exported(ada, corpus) == trees
    assert train(ada, project, "detectors", treebank)["impersonal"] == ["pluve"]


def test_an_overruling_survives_a_batch_and_teaches_from_any_corpus(ada, project, treebank):
    model = train(ada, project, "detectors", treebank)
    corpus = ada.upload(project, with_cells(story(4, start=300), head="_"), "train")
    ada.edit(ada.sentence_ids(corpus)[0], 1, misc=NOT_ZERO, approve=False)
    apply(ada, model, corpus)
    assert marks(exported(ada, corpus))[::3] == [NOT_ZERO, "ZeroSubject=Yes"]
    again = train(ada, project, "detectors", treebank)
    assert (again["examples"], again["corrections"]) == (45 + 1, 1)


def test_reverting_keeps_a_mark_that_a_person_has_made_their_own(ada, project, treebank):
    batch = apply(ada, train(ada, project, "detectors", treebank), treebank)
    ada.edit(ada.sentence_ids(treebank)[1], 2, misc=NOT_ZERO)
    ada.post(f"batches/{batch}/revert/")
    assert marks(exported(ada, treebank))[:3] == ["_", NOT_ZERO, "_"]


def test_planted_errors_are_suspected_until_mended_or_confirmed(ada, project, treebank):
    whole = clause(noun("kat", "Fem", "Nom"), verb("vide"), noun("zur", "Fem", "Acc"))
    dropped = clause(None, verb("vide", "1"), noun("zor", "Fem", "Acc"))
    planted = [with_word(whole, 1, deprel="obl"), with_word(dropped, 2, deprel="nsubj")]
    corpus = ada.upload(project, planted, "train")
    missing, extra = ada.sentence_ids(corpus)

    def suspects(model):
        return {case["sentence"]: case for case in ada.all(f"tool-models/{model['id']}/suspects/")}

    model = train(ada, project, "detectors", treebank, corpus)
    found = suspects(model)
    assert found.keys() == {missing, extra}
    assert "may be missing" in found[missing]["description"]
    assert "one too many" in found[extra]["description"]

    ada.edit(missing, 1, deprel="nsubj")
    ada.post(f"tool-cases/{found[extra]['id']}/confirm/")
    assert suspects(model) == {} == suspects(train(ada, project, "detectors", treebank, corpus))


def test_a_corpus_without_approved_trees_is_named(ada, project):
    corpus = ada.upload(project, story(5), name="fresh")
    started = ada.post(f"projects/{project}/detectors/", {"corpora": [corpus]})
    assert "fresh: no training sentence is approved" in ada.finished(started["job"])["error"]
    refused = ada.send("POST", f"tool-models/{started['id']}/batches/", {"corpus": corpus})
    assert refused.status == 400 and "Detector 1 is not trained" in refused.text


def test_the_tools_work_beside_a_parser_and_under_its_proposals(ada, project, treebank):
    ada.upload(project, story(9, start=100), "test")
    gold = with_cells(story(3, start=300), head="_", deprel="_")
    old = ada.upload(project, old_tags(gold))
    ada.work()
    detector = train(ada, project, "detectors", treebank)
    assert detector["examples"] == 45
    beside = tables(ada, detector)["parser"]
    assert beside["Majority class"][0] == 66.67
    assert {"Balanced, predicted tags", "The parser's tree"} < beside.keys()

    batch = apply(ada, train(ada, project, "converters", treebank, **TO_UD), old)
    assert exported(ada, old) == gold
    ada.work()
    assert "\troot\t" in ada.open(ada.sentence_ids(old)[0])["conllu"]
    ada.post(f"batches/{batch}/revert/")
    ada.work()
    apply(ada, detector, old, pronouns=True)
    result = exported(ada, old)
    assert with_cells(result, misc="_") == old_tags(gold)
    assert result[0].words[0].misc == "ZeroSubject=Yes"


def test_added_pronouns_are_reverted_around_a_changed_form(ada, project, treebank):
    corpus = ada.upload(project, with_cells(story(1, start=300), misc="_"))
    sentence = ada.sentence_ids(corpus)[0]
    before = ada.open(sentence)["conllu"]
    batch = apply(ada, train(ada, project, "detectors", treebank), corpus, pronouns=True)
    ada.edit(sentence, 1, approve=False, form="Respelled", lemma="respell")
    ada.post(f"batches/{batch}/revert/")
    assert (
        read_sentence(ada.open(sentence)["conllu"]).tokens
        == read_sentence(edited(before, 1, form="Respelled", lemma="respell")).tokens
    )

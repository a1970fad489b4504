import pytest

from annotator.corpora.models import Sentence
from annotator.corpora.queries.stored_files import kept_files
from tests.classifiers.prodrop import clause, noun, old_tags, story, verb, with_cells, with_word
from tests.classifiers.tools import TO_UD, apply, exported, preview, succeeded, tables, train
from tests.in_process import make_double
from tests.samples import conllu, edited

FEMININE, MASCULINE = (f"Case=Nom|Gender={gender}|Number=Sing" for gender in ("Fem", "Masc"))


def words_in(sentences):
    return sum(len(sentence.words) for sentence in sentences)


def without_trees(sentences):
    return with_cells(sentences, head="_", deprel="_")


@pytest.fixture
def both_ways(ada, project):
    """Tags and no trees, so that no parser trains."""
    return ada.upload(project, without_trees(story(40)), "train", name="both ways")


@pytest.fixture
def converter(ada, project, both_ways):
    return train(ada, project, "converters", both_ways, **TO_UD)


def test_a_converter_is_reported_on_previewed_applied_and_reverted(ada, project, converter):
    report = tables(ada, converter)
    assert list(report) == ["accuracy", "curve", "confusions", "rules"]
    assert report["accuracy"]["Words"][0] == converter["examples"] == words_in(story(40))
    assert converter["accuracy"] > report["accuracy"]["Most frequent tag"][0]
    assert "otherwise" in ada.send("GET", f"tool-models/{converter['id']}/csv/?table=rules").text

    gold = story(6, start=200)
    old = ada.upload(project, old_tags(gold))
    batch = preview(ada, converter, old)
    assert exported(ada, old) == old_tags(gold)
    ada.post(f"batches/{batch}/apply/")
    assert exported(ada, old) == gold
    ada.post(f"batches/{batch}/revert/")
    assert exported(ada, old) == old_tags(gold)


def test_only_the_checked_part_of_a_conversion_teaches_and_it_is_never_overwritten(
    ada, project, both_ways, converter
):
    poets = [clause(noun("poet", "Fem", "Nom"), verb(each), None) for each in ("lege", "vide")]
    old = ada.upload(project, old_tags([*poets, *story(3, start=200)]), "train")
    apply(ada, converter, old)
    first, second = map(ada.open, ada.sentence_ids(old)[:2])
    ada.save(first, edited(first["conllu"], 1, feats=MASCULINE))
    ada.save(second, edited(second["conllu"], 1, feats=MASCULINE), approve=False)

    again = train(ada, project, "converters", both_ways, old, **TO_UD)
    assert (again["corrections"], again["examples"] - converter["examples"]) == (2, 3 + 1)
    assert ada.all(f"batches/{preview(ada, converter, old)}/changes/") == []


def test_a_doubt_is_listed_until_a_person_answers_it(ada, project, both_ways, converter):
    odd = noun("x", "Fem", "Nom")._replace(form="zzyzx", lemma="zzyzx", xpos="subst")
    trees = [clause(odd, verb(each), None) for each in ("lege", "vide")]
    old = ada.upload(project, old_tags(trees), "train")
    doubts = f"tool-models/{converter['id']}/doubts/"
    batch = preview(ada, converter, old)
    assert ada.all(doubts) == []
    ada.post(f"batches/{batch}/apply/")
    right, wrong = (case for case in ada.all(doubts) if case["form"] == "zzyzx")

    ada.post(f"tool-cases/{right['id']}/confirm/")
    ada.edit(wrong["sentence"], wrong["word"], upos="X", feats="_", approve=False)
    assert "zzyzx" not in [case["form"] for case in ada.all(doubts)]
    again = train(ada, project, "converters", both_ways, **TO_UD)
    assert again["examples"] - converter["examples"] == 2


def test_tags_in_an_edited_sentence_are_replaced_only_if_ticked(ada, project, converter):
    corpus = ada.upload(project, [clause(noun("poet", "Fem", "Nom"), verb("lege"), None)])
    ada.edit(*ada.sentence_ids(corpus), 1, feats=MASCULINE)
    (change,) = ada.all(f"batches/{preview(ada, converter, corpus)}/changes/")
    assert FEMININE in change["after"]
    assert not change["ticked"] and "A person has edited" in change["note"]


def test_two_copies_convert_within_one_column_and_can_do_so_twice(ada, project):
    def in_capitals(sentences):
        return [s.with_words(w._replace(xpos=w.xpos.upper()) for w in s.words) for s in sentences]

    text = without_trees(story(41))
    old = ada.upload(project, text, "train", name="old")
    new = ada.upload(project, in_capitals(text[:40]), "train")
    columns = {"source": "xpos", "target": "xpos", "target_corpus": new}
    model = train(ada, project, "converters", old, **columns)
    assert list(tables(ada, model)["unaligned"]) == ["old, sentence 41, word 1"]
    apply(ada, model, old)
    assert exported(ada, old) == in_capitals(text)

    again = train(ada, project, "converters", old, **columns)
    assert ada.all(f"batches/{preview(ada, again, old)}/changes/") == []


def test_held_out_text_and_double_annotation_never_teach(ada, project, both_ways):
    test = ada.upload(project, story(3), "test")
    make_double(Sentence.objects.filter(corpus=both_ways, position=4))
    model = train(ada, project, "converters", both_ways, **TO_UD)
    assert model["examples"] == words_in(story(40)[4:])
    refused = ada.send("POST", f"projects/{project}/converters/", {"corpora": [test], **TO_UD})
    assert refused.status == 400 and "dev and test data never teach" in refused.text


def test_a_list_of_tags_restricts_a_batch_and_goes_with_its_model(
    ada, project, both_ways, django_capture_on_commit_callbacks
):
    form = {"corpora": [both_ways], "lexicon": ("list.tsv", f"poeta\tNOUN {MASCULINE}".encode())}
    started = ada.call("POST", f"projects/{project}/converters/", form=form | TO_UD)
    model = {"id": succeeded(ada, started)}
    poet = clause(noun("poet", "Fem", "Nom"), verb("lege"), None)
    corpus = ada.upload(project, old_tags([poet]))
    apply(ada, model, corpus)
    assert ada.export(corpus) == conllu(with_word(poet, 1, feats=MASCULINE))

    assert len(kept_files(project=project)) == 2
    with django_capture_on_commit_callbacks(execute=True):
        ada.call("DELETE", f"tool-models/{model['id']}/")
    assert kept_files(project=project) == [] == ada.all(f"projects/{project}/converters/")


def test_a_corpus_without_the_source_column_is_named(ada, project, converter):
    corpus = ada.upload(project, with_cells(story(3, start=200), xpos="_"), name="<b>bare</b>")
    started = ada.post(f"tool-models/{converter['id']}/batches/", {"corpus": corpus})
    assert "<b>bare</b>: no word has a tag in XPOS" in ada.finished(started["job"])["error"]
    for page in (f"/batches/{started['id']}/", f"/tool-models/{converter['id']}/?tab=apply"):
        html = ada.browser.get(page).text
        assert "&lt;b&gt;bare" in html and "<b>bare" not in html

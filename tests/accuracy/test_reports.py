import csv
import io
import json
from dataclasses import replace
from random import Random

import pytest

from annotator.nlp.accuracy.comparison import comparison_tables
from annotator.nlp.accuracy.effort import Effort, effort_in_file, effort_tables
from annotator.nlp.accuracy.reports import REPORTS, Choices, breakdowns
from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Example, Table
from annotator.nlp.tables.text import to_csv
from annotator.nlp.treebank.scoring import judge
from tests.perturbation import random_parse, random_text, retokenised, with_mistakes
from tests.samples import tree

GOLD = [
    tree("Laws/NOUN/2/nsubj bind/VERB/0/root us/PRON/2/obj ./PUNCT/2/punct", "# kind = law"),
    tree("Dogs/NOUN/2/nsubj chase/VERB/0/root cats/NOUN/2/obj", "# kind = news"),
]
SYSTEM = [
    tree("Laws/NOUN/2/nsubj bind/VERB/0/root us/PRON/2/nsubj ./PUNCT/3/punct"),
    tree("Dogs/VERB/2/nsubj chase/VERB/0/root cats/NOUN/1/nmod"),
]


def tables(name, gold=GOLD, system=SYSTEM, **choices):
    found = REPORTS[name](judge(gold, system), Choices(**choices))
    return {table.key: table for table in found}


def values(table, label):
    return [table.cell(label, column).value for column in table.columns]


def random_cases():
    for seed in range(15):
        random = Random(seed)
        gold = random_parse(random, random_text(random, 300))
        yield gold, retokenised(random, with_mistakes(random, gold), rate=0.2 * (seed % 2))


def test_precision_and_recall_count_head_and_relation_together():
    table = tables("relations")["relations"]
    assert values(table, "nsubj") == [2, 3, 2, 66.67, 100, 80]
    assert values(table, "obj") == [2, 0, 0, None, 0, 0]
    assert values(table, "punct") == [1, 1, 0, 0, 0, 0]
    assert values(table, "Mean of relations")[3:] == [41.67, 50, 36]
    assert tables("relations")["labels"].cell("punct", "F").value == 100


def test_the_confusion_matrix_has_gold_down_and_predicted_across():
    table = tables("relations")["confusion"]
    assert [table.cell("obj", name).value for name in ("nsubj", "nmod", "All errors")] == [1, 1, 2]


def test_each_part_of_speech_has_head_label_and_both_counted():
    assert values(tables("words")["words"], "NOUN")[:5] == [3, 2, 2, 2, 1]
    assert values(tables("words")["words"], "PUNCT")[:5] == [1, 0, 1, 0, 0]


def test_tree_shape_bins_follow_the_gold_tree():
    gold = [tree("a/X/3/dep b/X/4/dep c/X/0/root d/X/3/dep")]
    found = tables("structure", gold, gold)
    sizes = {
        key: {row.label: row.cells[0].value for row in table.rows if not row.summary}
        for key, table in found.items()
    }
    assert sizes == {
        "arc-length": {"root": 1, "1": 1, "2": 2},
        "sentence-length": {"1–10": 4},
        "depth": {"root": 1, "1": 2, "2": 1},
        "projectivity": {"projective": 3, "non-projective": 1},
    }


def test_scores_can_be_grouped_by_any_comment():
    table = tables("scores", group_by="kind")["by-kind"]
    assert [table.cell(kind, "LAS").value for kind in ("law", "news")] == [50, 66.67]
    with pytest.raises(InputError, match="No sentence has a comment “# genre"):
        tables("scores", group_by="genre")


def test_a_cell_lists_the_sentences_with_errors_first():
    evidence = tables("words")["words"].cell("NOUN", "LAS").evidence
    assert evidence.examples() == [Example(1, (3,), wrong=True), Example(0, (1,), wrong=False)]


def test_breakdowns_add_up_to_their_totals():
    for gold, system in random_cases():
        judgement = judge(gold, system)
        correct, words, _ = judgement.tally("LAS").sum(axis=0)
        for name in REPORTS:
            for table in tables(name, gold, system, unknown=frozenset("a")).values():
                total = table.rows[-1]
                parts = [row for row in table.rows if not row.summary]
                for index, cell in enumerate(total.cells if total.summary else ()):
                    if isinstance(cell.value, int):
                        assert sum(row.cells[index].value for row in parts) == cell.value
                if "Both right" in table.columns:
                    assert values(table, total.label)[0:4:3] == [words, correct]
        relations = tables("relations", gold, system)["relations"]
        assert relations.cell("All relations", "F").value == judgement.scores()["LAS"]


def test_stored_breakdowns_read_back_as_the_same_tables():
    stored = json.loads(json.dumps(breakdowns(judge(GOLD, SYSTEM), known={"laws", "bind", "."})))
    for name in REPORTS:
        fresh = tables(name, unknown=frozenset({"cats", "chase", "dogs", "us"})).values()
        read_back = [Table.from_json(table) for table in stored["reports"][name]]
        assert [table.rows for table in read_back] == [table.rows for table in fresh]


class TestTagger:
    gold = [tree("a/NOUN b/NOUN c/VERB d/X ./PUNCT")]
    system = [tree("a/NOUN b/NOUN c/NOUN d/NOUN ./PUNCT")]

    def tables(self, **choices):
        def annotated(sentence, cases, lemmas):
            cells = zip(sentence.words, cases, lemmas, strict=True)
            words = (w._replace(feats=f"Case={case}", lemma=lemma) for w, case, lemma in cells)
            return [sentence.with_words(words)]

        gold = annotated(self.gold[0], "NNNNN", "abcd.")
        return tables("tagger", gold, annotated(self.system[0], "NGNNN", "abxd."), **choices)

    def test_accuracy_is_split_by_vocabulary_punctuation_and_tag(self):
        table = self.tables(unknown=frozenset("cd"))["tagging"]
        assert values(table, "Full tag") == [5, 3, 40, 4, 25]
        assert values(table, "Part of speech") == [5, 2, 60, 4, 50]
        assert values(table, "Full tag, known words") == [3, 1, 66.67, 2, 50]
        assert values(table, "Part of speech, unknown words") == [2, 2, 0, 2, 0]
        assert values(table, "Lemma, right tag") == [2, 0, 100, 1, 100]
        assert values(table, "Lemma, wrong tag") == [3, 1, 66.67, 3, 66.67]

    def test_errors_within_a_part_of_speech_name_their_attribute(self):
        found = self.tables()
        assert found["tag-confusion"].cell("NOUN", "NOUN").value == 1
        assert found["tag-confusion"].cell("VERB", "NOUN").value == 1
        assert found["attributes"].cell("NOUN", "Case").value == 1

    def test_chosen_tags_are_left_out(self):
        table = self.tables(left_out=frozenset({"X"}))["tagging"]
        assert values(table, "Part of speech")[:3] == [4, 1, 75]


def test_a_comparison_counts_what_was_fixed_and_broken():
    second = [GOLD[0], tree("Dogs/NOUN/3/nsubj chase/VERB/0/root cats/NOUN/1/nmod")]
    scores, by_relation, _ = comparison_tables(judge(GOLD, SYSTEM), judge(GOLD, second))
    assert values(by_relation, "All words") == [7, 2, 1, 1, 3, 1]
    assert values(scores, "LAS")[:3] == [57.14, 71.43, 14.29]
    assert scores.cell("LAS", "Significant").value == "no"


def test_a_steady_gain_is_called_significant():
    scores = comparison_tables(judge(GOLD * 20, SYSTEM * 20), judge(GOLD * 20, GOLD * 20))[0]
    assert scores.cell("LAS", "Significant").value == "yes"


def test_effort_is_corrections_per_hundred_words_and_median_time():
    week = [Effort(10, 3, 20), Effort(30, 1, 100), Effort(10, 1, 30), Effort(50, 0, None)]
    corrections, time = effort_tables({"week 1": week}, "Week")
    assert values(corrections, "week 1") == [4, 100, 5, 5]
    assert values(time, "All") == [3, 2.5, 30]
    [in_file] = effort_in_file(judge(GOLD, SYSTEM))
    assert values(in_file, "All") == [2, 7, 3, 42.86]


def test_csv_keeps_formulas_as_text_and_gives_intervals_their_own_columns():
    gold = [replace(sentence, comments=("# kind = =1+1",)) for sentence in GOLD]
    table = tables("scores", gold, group_by="kind")["by-kind"]
    header, row = csv.reader(io.StringIO(to_csv(table)))
    assert header[:5] == ["kind", "Words", "LAS", "LAS low", "LAS high"]
    assert row[:5] == ["'=1+1", "7", "57.14", "50.0", "66.67"]

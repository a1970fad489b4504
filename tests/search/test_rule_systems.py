"""Rules that add and delete words, read lexicons, or run as a strategy says."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.errors import InputError
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.syntax import read_rule_system, read_rules
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.structure import is_whole_tree
from annotator.nlp.treebank.writing import write_sentence
from tests.commandline import treemend
from tests.perturbation import random_parse, random_text
from tests.samples import conllu, tree

FUSED = read_sentence("""\
# text = Vient du port.
1 Vient venir VERB _ _ 0 root 0:root _
2 du du ADP _ Number=Sing 3 case 3:case _
3 port port NOUN _ _ 1 obl 1:obl:de SpaceAfter=No
4 . . PUNCT _ _ 1 punct 1:punct _
""")
SPLIT = read_sentence("""\
# text = Vient du port.
1 Vient venir VERB _ _ 0 root 0:root _
2-3 du _ _ _ _ _ _ _ _
2 de du ADP _ _ 4 case 4:case _
3 le _ DET _ Number=Sing 4 det 4:det _
4 port port NOUN _ _ 1 obl 1:obl:de SpaceAfter=No
5 . . PUNCT _ _ 1 punct 1:punct _
""")
SPLITTING = """pattern { X [form=du]; N -> X } commands {
  add_node D :> X; X.form = de; D.form = le; D.upos = DET; D.textform = "_";
  append_feats X ==> D; del_feat X.Number; add_edge N -[det]-> D }"""
JOINING = """pattern { X [form=de]; X < D; D [textform="_"] }
  commands { X.form = X.textform; append_feats D ==> X; del_node D }"""


def outcome(text, sentence, strategy="", **subject):
    system = read_rule_system(text, strategy=strategy)
    return next(
        Rewriter(system.rules, program=system.program).rewrite([Subject(sentence, **subject)])
    )


def tags(result):
    return "".join(word.upos for word in result.sentence.words)


def test_a_word_is_split_into_a_multiword_token_and_joined_again():
    assert outcome(SPLITTING, FUSED, keeps_text=True).sentence == SPLIT
    assert outcome(JOINING, SPLIT, keeps_text=True).sentence == FUSED


def test_later_matches_follow_their_words_when_earlier_ones_are_deleted():
    start = tree("um/INTJ/3/dep er/INTJ/3/dep go/VERB/0/root um/INTJ/3/dep on/ADV/3/advmod")
    result = outcome("pattern { X [upos=INTJ] } commands { del_node X }", start)
    assert result.sentence == tree("go/VERB/0/root on/ADV/1/advmod")


def test_a_word_moves_with_its_arcs():
    rule = "pattern { X [form=a]; X < Y } commands { unorder X; insert X :> Y }"
    assert outcome(rule, tree("a/A/2/x b/B/0/root")).sentence == tree("b/B/0/root a/A/1/x")


@pytest.mark.parametrize(
    ("rule", "subject", "cause"),
    [
        ("pattern { X [form=du] } commands { del_node X }", {"keeps_text": True}, "text"),
        (SPLITTING, {"is_proposal": True}, "parser proposed"),
        ("pattern { X [form=port] } commands { del_node X }", {}, "no head"),
        ("pattern { X [form=du] } commands { add_node Y :< X; Y.form = a }", {}, "no head"),
        ("pattern { X [!upos] } commands { del_node X }", {}, "anchor"),
    ],
)
def test_a_change_of_words_is_refused_if_it_would_do_harm(rule, subject, cause):
    result = outcome(rule, FUSED, **subject)
    assert (result.sentence, cause in result.rewrites[0].refusal) == (FUSED, True)


def test_a_word_with_a_coreference_mark_is_not_joined_away():
    marked = SPLIT.with_words([SPLIT.words[2]._replace(misc="Entity=(e1-place-1)")])
    rule = JOINING.replace("append_feats D ==> X;", "")
    assert "Coreference" in outcome(rule, marked, keeps_text=True).rewrites[0].refusal


def test_features_are_joined_with_a_separator_and_chosen_by_name():
    start = read_sentence("1 a _ A _ Case=Nom 0 root _ Gloss=x\n2 b _ B _ Case=Acc 1 x _ Gloss=y\n")
    rule = 'pattern { X -[x]-> Y } commands { prepend_feats "-" Y =[re"Gl.*"]=> X }'
    word = outcome(rule, start).sentence.words[0]
    assert (word.feats, word.misc) == ("Case=Nom", "Gloss=y-x")


def test_a_command_reads_the_entry_that_the_pattern_chose():
    rule = (
        "rule r { pattern { X [form=lex.word] } commands { X.upos = lex.tag } }\n"
        "#BEGIN lex\nword\ttag\n% a comment\na\tN\nb\tW\nb\tV\n#END"
    )
    assert tags(outcome(rule, tree("a/X b/X c/X"))) == "NVX"
    assert read_rules(rule)[0].text == rule


RULES = """
package p {
  rule ab { pattern { X [upos=A] } commands { X.upos = B } }
  rule bc { pattern { X [upos=B] } commands { X.upos = C } }
  strat twice { Seq (ab, ab) }
}
rule never { pattern { X [upos=Z] } commands { X.upos = A } }
"""


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ("p", "BAA"),
        ("Seq (p, p)", "CAA"),
        ("p.twice", "BBA"),
        ("Onf (p.ab)", "BBB"),
        ("Pick (Iter (p))", "CCC"),
        ("Seq (p.ab, never)", "AAA"),
        ("Seq (p.ab, Try (never), p.bc,)", "CAA"),
        ("Alt (never, p.twice, p)", "BBA"),
        ("If (p.ab, Empty, p.twice)", "AAA"),
        ("If (never, Empty, p.twice)", "BBA"),
        ("Onf (Try (p.ab))", "BBB"),
    ],
)
def test_a_strategy_means_what_grews_manual_says(strategy, expected):
    assert tags(outcome(RULES, tree("a/A b/A c/A"), strategy)) == expected


def test_between_the_rules_of_a_strategy_a_sentence_need_not_be_a_tree():
    rules = """
      rule add { pattern { e: N -[1=case, !old]-> P; H -[obl]-> N }
        commands { e.old = y; add_edge P -[1=comp, 2=obj, was=e.1]-> N; add_edge H -[mod]-> P } }
      rule cut { pattern { e: N -[old=y]-> P; P ->> P; f: P -[was=case]-> N; g: H -[obl]-> N }
        commands { del_edge e; del_edge g; del_feat f.was } }"""
    start = tree("go/V/0/root to/P/3/case sea/N/1/obl")
    result = outcome(f"{rules} strat main {{ Seq (Onf (add), Onf (cut)) }}", start)
    assert result.sentence == tree("go/V/0/root to/P/1/mod sea/N/2/comp:obj")
    assert "two heads" in outcome(rules, start, "add").rewrites[0].refusal


@pytest.mark.parametrize(
    ("strategy", "cause"), [("Onf (Seq (p.ab, back))", "120 steps"), ("main", "never ends")]
)
def test_a_strategy_that_loops_is_stopped(strategy, cause):
    back = "rule back { pattern { X [upos=B] } commands { X.upos = A } }"
    with pytest.raises(InputError, match=cause):
        outcome(f"{RULES} {back} strat main {{ {strategy} }}", tree("a/A"))


@given(st.integers())
def test_whatever_rules_do_to_words_the_result_is_a_readable_tree(seed):
    random = Random(seed)
    steps = [
        "shift Y ==> X; del_node Y",
        "del_node Z",
        "add_node N :> Y; N.form = n; add_edge X -[dep]-> N",
        'Z.textform = "_"',
        "unorder Y; insert Y :> Z",
        "append_feats Z ==> X",
    ]
    commands = "; ".join(random.sample(steps, random.randint(1, 3)))
    sentence = random_parse(random, random_text(random, 8))[0]
    rule, keeps_text = (
        f"rule r {{ pattern {{ X -> Y; Y < Z }} commands {{ {commands} }} }}",
        seed % 2,
    )
    result = outcome(rule, sentence, random.choice(["", "Seq (r, Try (r))"]), keeps_text=keeps_text)
    assert read_sentence(write_sentence(result.sentence)) == result.sentence
    assert is_whole_tree(result.sentence, several_roots=False)
    assert not keeps_text or result.sentence.text_hash == sentence.text_hash


def test_the_command_reads_other_files_and_lexicons_beside_the_rules(tmp_path):
    (tmp_path / "words.lex").write_text("word\ttag\nb\tV\n")
    (tmp_path / "tagging.grs").write_text(
        'rule r (lex from "words.lex") { pattern { X [form=lex.word] } commands {X.upos=lex.tag} }'
    )
    (tmp_path / "all.grs").write_text('import "tagging.grs"\nstrat main { Onf (tagging) }')
    (tmp_path / "in.conllu").write_text(conllu(tree("a/X/0/root b/X/1/dep")))
    result = treemend("rewrite", tmp_path / "all.grs", tmp_path / "in.conllu")
    assert result.stdout == conllu(tree("a/X/0/root b/V/1/dep")), result.stderr


def test_a_batch_splits_words_and_is_reverted(ada, project):
    corpus = ada.upload(project, [FUSED])
    rules = f"rule r {{ {SPLITTING} }} strat main {{ Onf (r) }}"
    batch = ada.post(f"projects/{project}/batches/", {"rules": rules})
    ada.result(batch)
    assert ada.browser.get(f"/batches/{batch['id']}/").status_code == 200
    ada.post(f"batches/{batch['id']}/apply/")
    assert ada.export(corpus) == conllu(SPLIT)
    ada.post(f"batches/{batch['id']}/revert/")
    assert ada.export(corpus) == conllu(FUSED)


def test_a_rule_for_one_word_runs_on_a_very_long_sentence():
    result = outcome("pattern { X [upos=A] } commands { X.upos = B }", tree("a/A " * 1500))
    assert tags(result) == "B" * 1500

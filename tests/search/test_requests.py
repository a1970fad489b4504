"""Grew's requests, on a sentence small enough to work the answers out by hand."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.errors import InputError
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.clustering import count_clusters
from annotator.nlp.search.hits import hits_of
from annotator.nlp.search.index import Index
from annotator.nlp.search.matching import Matcher, in_reading_order
from annotator.nlp.search.regexes import Regex
from annotator.nlp.search.syntax import PatternError, read_key, read_request, read_rules
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Token, Tree
from tests.samples import tree

SENTENCE = read_sentence("""\
# sent_id = s1
1 Città città NOUN S Number=Sing|Number[psor]=Plur 3 nsubj:pass 3:nsubj:pass|3.1:nsubj _
2 è essere AUX V Number=Sing 3 aux:pass 3:aux:pass _
3 vista vedere VERB V _ 0 root 0:root _
3.1 amata amare VERB V _ _ _ 3:conj _
4-5 dal _ _ _ _ _ _ _ _
4 da da ADP E _ 6 case 6:case Case=Abl
5 il il DET R Number=Sing 6 det 6:det _
6 re re NOUN S Number=Plur 3 obl:agent 3:obl:agent SpaceAfter=No|Confidence=0.4
""")


def matches(text, sentence=SENTENCE):
    index = Index.of([sentence])
    found = in_reading_order(Matcher(index, Budget()).find(read_request(text)))
    return [" ".join(hit.nodes.values()) for hit in hits_of(index, found)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CITTÀ", ["1"]),
        ("essere vista", ["2 3"]),
        ("dal", ["4"]),
        ("dal re", ["4 6"]),
        ("da il re", ["4 5 6"]),
        ("da re", []),
        ("città vista", []),
        ("with", []),
        ("pattern { X [!upos] }", ["0"]),
        ("pattern { X -[root]-> Y }", ["0 3"]),
        ("pattern { X -[nsubj]-> Y }", []),
        ("pattern { X -[1=nsubj]-> Y }", ["3 1"]),
        ("pattern { X -[2=pass]-> Y }", ["3 1", "3 2"]),
        ("pattern { X -[E:nsubj]-> Y }", ["3.1 1"]),
        ("pattern { X [Number<>Sing] }", ["6"]),
        ("pattern { X [Number__psor=Plur] }", ["1"]),
        ("pattern { X [Case] }", []),
        ("pattern { X [__MISC__Case=Abl] }", ["4"]),
        ("pattern { X [SpaceAfter=No, Confidence<0.5] }", ["6"]),
        ("pattern { X [textform=dal] }", ["4"]),
        ("pattern { X [wordform=__EMPTY__] }", ["3.1"]),
        ('pattern { X [form=re"ist"] }', []),
        (r'pattern { X [form=re"\(da\|il\)"] }', ["4", "5"]),
        ('pattern { X [form=re"da|il"] }', []),
        ('pattern { X [form=re"(.*)"] }', []),
        (r"pattern { X [form=/.*à\b/] }", ["1"]),
        (r"pattern { X [form=/Citt\b.*/] }", []),
        ('pattern { X [lemma="citta\u0300"] }', ["1"]),
        ("pattern { e: X -> Y; e.enhanced=yes; Y [lemma=città] }", ["3 1", "3.1 1"]),
        ('pattern { X -[re"E.*"]-> Y; Y [upos=DET] }', ["6 5"]),
        ("pattern { X [SpaceAfter=No/upos=AUX] }", ["2", "6"]),
        ('pattern { X [Number]; X.SpaceAfter/upos = "NOUN" }', ["1"]),
        ("pattern { X [upos=AUX]; meta.sent_id = s1; !meta.text; global.is_tree }", ["2"]),
        ("pattern { X [upos=AUX] } without { global.is_projective }", []),
        ("global { !text; sent_id = * }", [""]),
        ("pattern { X [upos]; proj_size(X) = 3; height(X) ≤ 2 }", ["6"]),
        ("pattern { X [upos]; X.__out__ = 3 }", ["3"]),
        (r"pattern { X [form=/C\w+/] }", ["1"]),
        ("pattern { X [upos=ADP]; Y [xpos=E] }", []),
        ("pattern { X [upos=ADP]; Y$ [xpos=E] }", ["4 4"]),
        ("pattern { X [upos=ADP] } without { Y [xpos=E] }", ["4"]),
        ("pattern { X [upos=NOUN] } without { X -[det]-> * } % comment", ["1"]),
        ("pattern { X [upos=NOUN] }\npattern { X -> Y\n Y [lemma=il] }", ["6 5"]),
        ("pattern { e: X -[case]-> Y; Z << e }", ["6 4 5"]),
        ("pattern { e: X -[det]-> Y; f: X -> Z; e << f }", ["6 5 4"]),
        ("pattern { e: X -[det]-> Y; f: V -[1=aux]-> A; e <> f }", ["6 5 3 2"]),
        ("pattern { e: X -> Y; f: X -> Z; e.2 = f.2; Y.__id__ < Z.__id__ }", ["3 1 2"]),
        ('global { sent_id = "s1"|"s2" } pattern { X [upos=AUX] }', ["2"]),
        ('global { sent_id <> "s1" }', []),
    ],
)
def test_a_request_means_what_grews_manual_says(text, expected):
    assert matches(text) == expected


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("Y.Number", {"Sing": 2, "Plur": 1}),
        ("Y.SpaceAfter/upos", {"NOUN": 1, "AUX": 1, "No": 1}),
        ("X.Number", {"__undefined__": 3}),
        ("e.1", {"nsubj": 1, "aux": 1, "obl": 1}),
        ("e.delta", {"-2": 1, "-1": 1, "4": 1}),
        ("X#Y", {"Y << X": 2, "X << Y": 1}),
        ("Y -> X", {"__none__": 3}),
        ("Y <-> X", {"-nsubj:pass": 1, "-aux:pass": 1, "-obl:agent": 1}),
        ("(Y.Number, e.2)", {"(Sing, pass)": 2, "(Plur, agent)": 1}),
        ("meta.sent_id", {"s1": 3}),
        ("Y.Confidence[gap=0.25]", {"[0.25, 0.5[": 1, "__undefined__": 2}),
        ("e.length[gap=2, min=2]", {"]-∞, 2[": 1, "[2, 4[": 1, "[4, 6[": 1}),
        ("{ Y -[det]-> D }", {"Yes": 1, "No": 2}),
    ],
)
def test_matches_are_clustered_by_a_key(key, expected):
    request = read_request("pattern { X [lemma=vedere]; e: X -> Y }")
    matcher = Matcher(Index.of([SENTENCE]), Budget())
    clusters = count_clusters([read_key(key, request)], matcher, matcher.find(request))
    assert {value: count for (value,), count in clusters.items()} == expected


@pytest.mark.parametrize(
    ("read", "text", "place", "cause"),
    [
        (read_request, "pattern {\n  X [upos=]\n}", (2, 11), "expected"),
        (read_request, "pattern { X -> Y", (1, 17), "the text ends"),
        (read_request, "X [upos=NOUN]", (1, 1), "pattern { … }"),
        (read_request, "pattern { X []; X.lemma = lex.noun }", (1, 27), "A lexicon goes"),
        (read_request, "pattern { X [form=/(?=a)/] }", (1, 19), "look-around"),
        (read_request, "pattern { X [form=/a/g] }", (1, 19), "flag g"),
        (read_request, "pattern { X []; Y []; X >< Y }", (1, 23), "no edge is named X"),
        (read_request, "global { is_planar }", (1, 10), "is_planar is not supported"),
        (read_rules, "pattern { X [] } commands { add_node Y }", (1, 38), "has a place"),
        (read_rules, "strat main { Onf(a) }", (1, 18), "is named a"),
        (read_rules, 'include "other.grs"', (1, 9), "only `treemend rewrite`"),
        (read_rules, "pattern { X [] } with { Y [] } commands { Y.a = b }", (1, 43), "has no Y"),
        (read_rules, "pattern { X [] } commands { X.head = 2 }", (1, 29), "cannot set head"),
    ],
)
def test_an_error_points_at_its_place_and_names_what_is_not_supported(read, text, place, cause):
    with pytest.raises(PatternError) as refusal:
        read(text)
    assert (refusal.value.line, refusal.value.column) == place
    assert cause in str(refusal.value)


def test_crossing_edges_are_found_without_trying_every_two():
    chain = " ".join(f"a/X/{id - 1}/dep" for id in range(5, 400))
    index = Index.of([tree(f"a/X/0/root b/X/1/dep c/X/1/dep d/X/2/dep {chain}")] * 200)
    request = read_request("pattern { e: A -> B; f: C -> D; e >< f; B << D }")
    assert len(Matcher(index, Budget()).find(request)) == 200


def test_a_pattern_that_explodes_is_stopped():
    index = Index.of([tree("a " * 200)])
    with pytest.raises(InputError, match="too many ways to match"):
        Matcher(index, Budget()).find(read_request("pattern { A []; B []; C []; D []; E [] }"))


@pytest.mark.parametrize(
    ("expression", "found", "missed"),
    [
        (":)", ":)", ":"),
        (r"a\(b\|c\)+{2}", "abc{2}", "abcbc"),
        (r"\d\.", "d.", "1."),
        (r"[\w]+", "w\\", "a"),
        ("*a+?", "*", "a"),
        (r".*\bżycie\b.*", "to życie!", "użycie"),
    ],
)
def test_re_follows_ocamls_str(expression, found, missed):
    index = Index.of([Tree((Token("1", found), Token("2", missed)))])
    request = read_request(f'pattern {{ X [form=re"{expression}"] }}')
    assert Matcher(index, Budget()).find(request).nodes["X"].tolist() == [1]


@given(st.lists(st.sampled_from(r"\b \B ż a . .* \W [^a]? (ż|!){1,2} \w+".split()), max_size=5))
def test_word_boundaries_agree_with_pythons(pieces):
    expression = r"\b".join(["".join(pieces[:1]), "".join(pieces[1:])])
    texts = ["".join(letters) for n in (1, 2, 3) for letters in product("aż !", repeat=n)]
    assert Regex(expression).matching(texts) == [t for t in texts if re.fullmatch(expression, t)]


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("dell'Unione", "dell’ Unione dell'Unione dell' ente", ["1 2 2", "3 3 3"]),
        ("a)", "a ) b ) a)", ["1 2", "5 5"]),
        ("e-mail, no", "e-mail , no e - mail , no", ["1 2 3 3 3", "4 5 6 7 8"]),
        ("can't", "ca n't", ["1 2 2 2"]),
    ],
)
def test_plain_words_are_found_as_the_text_has_them(text, words, expected):
    assert matches(text, tree(words)) == expected

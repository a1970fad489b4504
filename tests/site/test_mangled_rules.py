"""Whatever people type as a pattern, a rule or a file of frames works, or gets a clear error."""

import io
import re
from random import Random

import pytest

from annotator.formats import read_any_format, write_in_format
from annotator.nlp.errors import InputError
from annotator.nlp.extraction.matches import Matches
from annotator.nlp.extraction.rules import read_rule_book
from annotator.nlp.extraction.text import Text
from annotator.nlp.frames.format_names import SUFFIXES
from annotator.nlp.frames.inventory_files import read_inventory
from annotator.nlp.frames.norms import norms_of
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.clustering import count_clusters
from annotator.nlp.search.index import Index
from annotator.nlp.search.matching import Matcher
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.syntax import read_key, read_request, read_rules
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.writing import write_sentence
from tests.frames.norms import CONLL2009, FRAMENET, SALSA, framed_norms

TRIALS = 300
SENTENCE = framed_norms()[0]
STRAY = ["\0", "\n", "\t", "\\", "“", "é", "²", "$", "*", "_", "-1", "0", "9" * 30, "nan", "%", "&"]

REQUESTS = [
    'pattern { e: V -[1=nsubj, !2]-> S; S [upos=NOUN|PRON, !Case]|[form=re"t.*"]; V ->> S }',
    "pattern { X [form=/p.*/i, Confidence<0.5]; Y$ []; X << Y$; delta(X,Y$) >= -2 }",
    "pattern { e: A -> B; f: A -[^det]-> C; e <> f; B.upos <> C.upos } without { B -> * }",
    'global { is_not_tree; sent_id <> "a" } pattern { X [] } with { * -[E:obj]-> X; X.upos }',
    "shall pay fees",
]
KEYS = ["S.upos/lemma", "e.delta", "V#S", "V <-> S", "length(V,S)", "{ S -[det]-> D }"]
RULES = [
    "rule a { pattern { e: V -[obj]-> X; V -[nsubj]-> S } commands { del_edge e; "
    'add_edge f: S -[nmod]-> X; f.2 = poss; X.lemma = X.form[:-1] + "a"; del_feat S.upos } }',
    "pattern { e: V -[aux]-> M } commands { shift V =[^punct]=> M; del_edge V -[aux]-> M; "
    "add_edge M -[1=xcomp, enhanced=yes]-> V; e.label = e.1; M.misc = V.upos }",
]
EXTRACTION_RULES = [
    'CATSEM(due) = fees, the rent\nduty: "shall LAG2 CATSEM(due)" OR "CATGR(N) LEMMA(sha*) p?y"',
    "who: pattern { V -[aux]-> M; V -[nsubj]-> Who } capture V, subtree(Who)",
]
FRAME_FILES = {
    "a.conll2009": CONLL2009,
    "a.conllup": "".join(write_in_format([SENTENCE], CONLLU, "conllup")),
    "own.xml": "".join(write_in_format([SENTENCE], CONLLU, "salsa")),
    "salto.xml": SALSA.decode("latin-1"),
}
INVENTORIES = {
    "a.xml": FRAMENET.decode(),
    "a.json": '[{"name": "A", "lemmas": {"b": "may"}, "elements": [{"name": "C", "core": true}]}]',
}


def mangled(*examples):
    """With a piece or two dropped, added or replaced, mostly by one of the same kind."""
    random = Random(1)
    split = [re.findall(r"\w+|\W", example) for example in examples]
    pool = [piece for pieces in split for piece in pieces]
    for _ in range(TRIALS):
        pieces = list(random.choice(split))
        for _ in range(random.randint(1, 2)):
            place = random.randrange(len(pieces))
            alike = [each for each in pool if each.isalnum() == pieces[place].isalnum()]
            new = random.choice(random.choice([alike, alike, STRAY, [""]]))
            pieces[place] = new + random.choice(["", "", pieces[place]])
        yield "".join(pieces)


def check_mangled(use, *examples):
    """The examples work. Of their mangled copies some work, and the rest get a message."""
    assert all(use(example) for example in examples)
    worked, messages = 0, []
    for text in mangled(*examples):
        try:
            use(text)
            worked += 1
        except InputError as error:
            messages.append(str(error))
    assert worked >= TRIALS // 50
    assert len(messages) >= TRIALS // 50
    assert all(len(message.split()) >= 3 for message in messages)


def test_a_mangled_search_runs_or_is_explained():
    index = Index.of([SENTENCE])
    check_mangled(lambda text: [Matcher(index, Budget()).find(read_request(text))], *REQUESTS)


def test_a_mangled_key_clusters_or_is_explained():
    request = read_request(REQUESTS[0])

    def cluster(text):
        matcher = Matcher(Index.of([SENTENCE]), Budget())
        return [count_clusters([read_key(text, request)], matcher, matcher.find(request))]

    check_mangled(cluster, *KEYS)


def test_a_mangled_rule_never_leaves_a_sentence_unreadable():
    def rewrite(text):
        result = next(Rewriter(read_rules(text)).rewrite([Subject(SENTENCE)])).sentence
        try:
            assert read_sentence(write_sentence(result)).tokens == result.tokens, text
        except InputError as error:
            pytest.fail(f"{text}: {error}")
        return result

    check_mangled(rewrite, *RULES)


def test_a_mangled_extraction_rule_runs_or_is_explained():
    text = Text.of([SENTENCE])

    def extract(lines):
        book = read_rule_book(lines.split("\n"), "rules")
        return [Matches(text, rule, book.classes) for rule in book.rules]

    check_mangled(extract, *EXTRACTION_RULES)


@pytest.mark.parametrize("name", FRAME_FILES)
def test_a_mangled_file_of_frames_converts_or_is_explained(name):
    def convert(text):
        treebank = read_any_format(io.BytesIO(text.encode()), name).treebank
        sentences = list(treebank.sentences)
        assert all(norm.frame for each in sentences for norm in norms_of(each, {}))
        return ["".join(write_in_format(sentences, treebank.layout, kind)) for kind in SUFFIXES]

    check_mangled(convert, FRAME_FILES[name])


@pytest.mark.parametrize("name", INVENTORIES)
def test_a_mangled_inventory_is_read_or_is_explained(name):
    check_mangled(lambda text: read_inventory(io.BytesIO(text.encode()), name), INVENTORIES[name])

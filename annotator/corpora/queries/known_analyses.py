"""The analyses (lemma, UPOS, XPOS and features) that a project has used, for the editor to offer.

Only training data is read, because what people copied from dev or test would raise the scores.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from annotator.corpora.models import Sentence, Split, Status, Token
from annotator.nlp.spelling import lower_case, word_key
from annotator.nlp.treebank.tree import BLANK, split_items

# The editor asks for every sentence that it opens, so the work must not grow with the project.
_LATEST_SENTENCES = 3000
_UPLOADED_SENTENCES = 300
_MOST_FOR_A_FORM = 8
_MOST_TAG_SETS = 1500
_TAGS = ("upos", "xpos", "feats")


@dataclass(frozen=True)
class KnownAnalysis:
    lemma: str
    upos: str
    xpos: str
    feats: str
    count: int


def analyses_of_forms(sentence: Sentence, forms: Sequence[str]) -> list[list[KnownAnalysis]]:
    """For each form, its analyses in other approved sentences, the commonest first."""
    language = sentence.project.language
    lowered = {lower_case(form, language) for form in forms}
    spellings = {*forms, *lowered, *(form.capitalize() for form in lowered)}
    rows = (
        _approved_tokens(sentence).filter(form__in=spellings).values_list("form", "lemma", *_TAGS)
    )
    counts: dict[str, Counter[tuple[str, str, str, str]]] = defaultdict(Counter)
    for form, lemma, upos, xpos, feats, count in rows.annotate(count=Count("pk")):
        if {lemma, upos, xpos, feats} != {BLANK}:
            counts[word_key(form, language)][lemma, upos, xpos, feats] += count
    return [
        [
            KnownAnalysis(*cells, count)
            for cells, count in counts[word_key(form, language)].most_common(_MOST_FOR_A_FORM)
        ]
        for form in forms
    ]


def tag_sets(sentence: Sentence) -> list[KnownAnalysis]:
    """The combinations of UPOS, XPOS and features in use, the commonest first, without lemmas.

    Those that only the sentence's own corpus has, in unapproved trees, come last with a count of 0.
    """
    approved = _count_tag_sets(_approved_tokens(sentence))
    in_corpus = Sentence.objects.visible().filter(corpus=sentence.corpus_id, status=Status.NEW)
    opening = in_corpus.order_by("position").values("pk")[:_UPLOADED_SENTENCES]
    uploaded = _count_tag_sets(Token.objects.filter(sentence__in=opening))
    ordered = dict.fromkeys(tags for tags, _ in approved.most_common() + uploaded.most_common())
    forbidden = set(sentence.project.labels.filter(allowed=False).values_list("column", "value"))
    return [
        KnownAnalysis(BLANK, upos, xpos, feats, approved[upos, xpos, feats])
        for upos, xpos, feats in list(ordered)[:_MOST_TAG_SETS]
        if forbidden.isdisjoint(
            [("upos", upos), ("xpos", xpos), *(("feats", each) for each in split_items(feats))]
        )
    ]


def _approved_tokens(sentence: Sentence) -> QuerySet[Token]:
    gold = Sentence.objects.gold().filter(project=sentence.project_id, split=Split.TRAIN)
    others = gold.exclude(status=Status.DRAFT).exclude(pk=sentence.pk)
    latest = others.order_by("-approved").values("pk")[:_LATEST_SENTENCES]
    return Token.objects.filter(sentence__in=latest)


def _count_tag_sets(tokens: QuerySet[Token]) -> Counter[tuple[str, str, str]]:
    rows = tokens.values_list(*_TAGS).annotate(count=Count("pk"))
    counts = Counter({(upos, xpos, feats): count for upos, xpos, feats, count in rows})
    del counts[BLANK, BLANK, BLANK]
    return counts

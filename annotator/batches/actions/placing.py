"""Puts a new sentence at its place in a corpus, or moves a sentence to another place."""

from django.db.models import F

from annotator.batches.queries.batches import Place
from annotator.corpora.actions.history import apply_state
from annotator.corpora.actions.splits import place_in_split
from annotator.corpora.models import Corpus, Document, Sentence
from annotator.corpora.queries.state import current_state
from annotator.nlp.treebank.tree import Tree


def insert_sentence(place: Place, tree: Tree) -> Sentence:
    """The caller holds the corpus's lock, and records the sentence's first revision."""
    corpus, position, document = _make_room(place, tree)
    return Sentence.objects.create(
        project=corpus.project, corpus=corpus, document=document, position=position, word_count=0
    )


def move_sentence(sentence: Sentence, place: Place) -> Place:
    """Returns where it was. In a corpus of another role, its status and split follow that role."""
    others = Sentence.objects.filter(corpus=sentence.corpus_id, merged_into=None)
    previous = others.filter(position__lt=sentence.position).order_by("position").last()
    former = Place(sentence.corpus_id, previous.pk if previous else None)
    others.filter(position__gt=sentence.position).update(position=F("position") - 1)
    sentence.corpus, sentence.position, sentence.document = _make_room(place, sentence.saved_tree)
    if place.corpus != former.corpus:
        apply_state(sentence, current_state(sentence))
        place_in_split(sentence)
    sentence.save()
    return former


def _make_room(place: Place, tree: Tree) -> tuple[Corpus, int, Document]:
    corpus = Corpus.objects.select_related("project").get(pk=place.corpus)
    previous = corpus.sentences.filter(pk=place.after).first() if place.after else None
    while previous and previous.merged_into:
        previous = previous.merged_into
    position = previous.position + 1 if previous else 1
    corpus.sentences.filter(position__gte=position).update(position=F("position") + 1)
    document = previous.document if previous else corpus.documents.order_by("pk").first()
    name = tree.new_document
    if document is None or name is not None:
        fields = {"name": name or corpus.name, "text_hash": tree.text_hash}
        document = corpus.documents.filter(**fields).first() or corpus.documents.create(**fields)
    return corpus, position, document

"""A project's corpora side by side: their profiles, and their distances from one of them."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from django import forms
from django.db.models.functions import Coalesce

from annotator.accounts.models import ProposalUse
from annotator.accuracy.queries.gold import Gold
from annotator.corpora.models import Corpus, CorpusRole, Sentence
from annotator.corpora.queries.analysis import (
    Analysis,
    CellAddress,
    NothingYet,
    Sample,
    evidence_at,
)
from annotator.nlp.accuracy.domains.profile import Profile
from annotator.nlp.accuracy.domains.profile_tables import profile_tables
from annotator.nlp.accuracy.domains.similarity import MEASURES
from annotator.nlp.accuracy.domains.similarity_tables import EVENT_NAMES, similarity_tables
from annotator.nlp.accuracy.domains.word_classes import Tagset
from annotator.nlp.accuracy.reports import vocabulary
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.running_text import RunningText

MAX_WORDS = 300_000  # of all the chosen corpora together, so that a page takes seconds at most
_CHOSEN_AT_FIRST = 4


class OfCorpora(Analysis):
    corpora = forms.TypedMultipleChoiceField(coerce=int, widget=forms.CheckboxSelectMultiple)

    def prepare(self) -> None:
        self.available = list(self.project.corpora.ready())
        if not self.available:
            raise NothingYet("There are no corpora yet. Upload some, and compare them here.")
        repeats = Counter(corpus.name for corpus in self.available)
        self.names = {
            corpus.pk: corpus.name if repeats[corpus.name] == 1 else f"{corpus.name} #{corpus.pk}"
            for corpus in self.available
        }
        self._read: dict[int, Gold] = {}
        self._cut_short: list[str] = []

    def clean_corpora(self) -> list[int]:
        return list(dict.fromkeys(self.cleaned_data["corpora"]))

    def samples(self, address: CellAddress) -> list[Sample]:
        if evidence := evidence_at(self.tables(), address):
            pk = next(pk for pk, name in self.names.items() if name == evidence.text.name)
            return self._read[pk].samples(evidence)
        return []

    def warning(self) -> str:
        if not self._cut_short:
            return ""
        return (
            f"Only the first {self._most_words:,} words of {', '.join(self._cut_short)} are "
            "measured here. Choose fewer corpora, or run the command on the whole files."
        )

    def first_with_role(self, role: CorpusRole) -> Corpus:
        return next((each for each in self.available if each.role == role), self.available[0])

    def text(self, pk: int) -> RunningText:
        if pk not in self._read:
            self._read[pk] = self._sentences(pk)
        return RunningText(self._read[pk].trees, self.names[pk])

    @cached_property
    def _most_words(self) -> int:
        return MAX_WORDS // max(2, len(self.chosen["corpora"]))

    def _sentences(self, pk: int) -> Gold:
        """Approved trees, and for untouched sentences what the editor would open."""
        rows = Sentence.objects.included().filter(corpus=pk)
        rows = rows.exclude(edited=True, approved=None).order_by("position")[: self._most_words]
        trees = ["approved__conllu", "prediction__conllu", "revision__conllu"]
        if self.project.proposal_use != ProposalUse.SHOWN:
            trees.remove("prediction__conllu")
        found, words, last_document = Gold([], []), 0, None
        for row in rows.values_list(
            "pk", "document", "document__name", Coalesce(*trees)
        ).iterator():
            sentence, document, name, conllu = row
            if words >= self._most_words:
                self._cut_short.append(self.names[pk])
                break
            tree = read_sentence(conllu)
            if document != last_document and tree.comment("newdoc id") is None:
                tree = replace(tree, comments=(f"# newdoc id = {name}", *tree.comments))
            found.sentence_ids.append(sentence)
            found.trees.append(tree)
            words, last_document = words + len(tree.words), document
        return found


class Profiles(OfCorpora):
    title = "Profiles"
    known = forms.TypedChoiceField(label="Known words from", coerce=int)
    word_classes = forms.CharField(
        label="Own tagset",
        required=False,
        max_length=1000,
        widget=forms.TextInput({"placeholder": "noun=S verb=V preposition=E"}),
    )

    def prepare(self) -> None:
        super().prepare()
        choices = list(self.names.items())
        self.offer("corpora", choices, list(self.names)[:_CHOSEN_AT_FIRST])
        self.offer("known", choices, self.first_with_role(CorpusRole.TRAIN).pk)

    def tables(self) -> list[Table]:
        described = self.chosen["word_classes"]
        tagset = Tagset.parse(described) if described else None
        profiles = [Profile(self.text(pk), tagset) for pk in self.chosen["corpora"]]
        reference = self.text(self.chosen["known"])
        return profile_tables(profiles, vocabulary(reference.sentences), reference.name)


class Similarity(OfCorpora):
    title = "Similarity"
    target = forms.TypedChoiceField(coerce=int)
    over = forms.ChoiceField(label="Rank documents over")
    measure = forms.ChoiceField(label="By")

    def prepare(self) -> None:
        super().prepare()
        choices = list(self.names.items())
        self.offer("target", choices, self.first_with_role(CorpusRole.CORRECT).pk)
        self.offer("corpora", choices, list(self.names)[:_CHOSEN_AT_FIRST])
        self.offer("over", list(EVENT_NAMES.items()), "words")
        self.offer("measure", list(MEASURES.items()), "js")

    def tables(self) -> list[Table]:
        chosen = self.chosen
        others = [pk for pk in chosen["corpora"] if pk != chosen["target"]] or [chosen["target"]]
        sources = [self.text(pk) for pk in others]
        return similarity_tables(
            self.text(chosen["target"]), sources, chosen["over"], chosen["measure"]
        )

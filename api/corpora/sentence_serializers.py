"""Sentences as the API takes and gives them."""

from typing import Any

from rest_framework import serializers

from annotator.accounts.models import User
from annotator.corpora.actions.saving import RESTORED
from annotator.corpora.models import Revision, Sentence, Split, Status
from annotator.corpora.queries.sentences import sentence_state
from annotator.nlp.treebank.structure import Severity
from annotator.nlp.treebank.tree import MAX_WORDS
from annotator.nlp.treebank.writing import write_sentence
from api.base import MAX_ID

MAX_CONLLU_CHARACTERS = 1_000_000


def number_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_ID, **options)


class ProblemSerializer(serializers.Serializer[Any]):
    severity = serializers.ChoiceField(list(Severity))
    message = serializers.CharField()
    word = serializers.CharField(allow_null=True)


class ProblemsSerializer(serializers.Serializer[Any]):
    problems = ProblemSerializer(many=True)


class SentenceRowSerializer(serializers.ModelSerializer[Sentence]):
    class Meta:
        model = Sentence
        fields = (
            "id",
            "version",
            "status",
            "split",
            "position",
            "sent_id",
            "text",
            "word_count",
            "doubt",
            "flag",
            "warnings",
        )


class NeighbourSerializer(serializers.ModelSerializer[Sentence]):
    class Meta:
        model = Sentence
        fields = ("id", "version", "status", "text")


class ProposalSerializer(serializers.Serializer[Any]):
    model = serializers.IntegerField(source="model_id")
    model_number = serializers.IntegerField()
    conllu = serializers.CharField()
    guesses = serializers.JSONField(help_text="For each word, its confidence and alternatives.")


class SoundSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(allow_null=True)
    refusal = serializers.CharField(help_text="Why there is no URL.")


class StateSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="sentence.pk")
    version = serializers.IntegerField()
    status = serializers.ChoiceField(Status.choices)
    split = serializers.ChoiceField(Split.choices, source="sentence.split")
    conllu = serializers.CharField()
    project = serializers.IntegerField(source="sentence.project_id")
    corpus = serializers.IntegerField(source="sentence.corpus_id")
    corpus_name = serializers.CharField(source="sentence.corpus.name")
    position = serializers.IntegerField(source="sentence.position")
    several_roots = serializers.BooleanField(source="sentence.corpus.has_own_labels")
    source = serializers.ChoiceField(["person", "upload", "parser"])  # type: ignore[assignment]
    given_arcs = serializers.ListField(child=serializers.IntegerField())
    answered_arcs = serializers.ListField(
        child=serializers.IntegerField(), help_text="Words whose arcs were given as answers."
    )
    proposed_tags = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="For each word, the columns that the parser filled. Empty once a person saved.",
    )
    annotated_columns = serializers.ListField(
        child=serializers.CharField(), source="sentence.project.annotated_columns"
    )
    misc_rows = serializers.CharField(source="sentence.project.misc_rows")
    language = serializers.CharField(source="sentence.project.language")
    sound = SoundSerializer(allow_null=True)
    author = serializers.CharField(allow_null=True)
    proposal = ProposalSerializer(allow_null=True)
    own_copy = serializers.BooleanField(help_text="Double annotation: this tree is yours alone.")
    can_edit = serializers.BooleanField()
    can_review = serializers.BooleanField()
    can_accept = serializers.BooleanField(help_text="It waits for your review.")
    awaits_adjudication = serializers.BooleanField()
    sent_back_by = serializers.CharField(allow_null=True)
    held_by = serializers.ListField(
        child=serializers.CharField(), help_text="Others working on it."
    )
    problems = ProblemSerializer(many=True)
    by_you = serializers.BooleanField(help_text="You are the author.")
    reshaped_version = serializers.IntegerField(
        help_text="The version that its last split or merge made, or 0."
    )
    previous = NeighbourSerializer(allow_null=True)
    following = NeighbourSerializer(allow_null=True)
    ends_document = serializers.BooleanField()


def state_of(sentence: Sentence, viewer: User) -> dict[str, Any]:
    return dict(StateSerializer(sentence_state(sentence, viewer)).data)


class TreeSerializer(serializers.Serializer[Any]):
    conllu = serializers.CharField(max_length=MAX_CONLLU_CHARACTERS, trim_whitespace=False)


class VersionedTreeSerializer(TreeSerializer):
    version = number_field(help_text="The version that the edit started from.")


class CheckSerializer(TreeSerializer):
    graph_from = serializers.CharField(
        max_length=MAX_CONLLU_CHARACTERS,
        trim_whitespace=False,
        default=None,
        allow_null=True,
        help_text="An earlier state of the tree. Derived enhanced arcs follow the later edits.",
    )


class CheckedSerializer(ProblemsSerializer):
    conllu = serializers.CharField(help_text="The tree that was checked, with its derived arcs.")


class EditSerializer(VersionedTreeSerializer, CheckSerializer):
    approve = serializers.BooleanField(default=False)
    keep_deps = serializers.BooleanField(
        default=False, help_text="Leave DEPS as sent, even where it mirrors an arc that changed."
    )
    active_seconds = serializers.FloatField(min_value=0, default=None, allow_null=True)
    started_from_model = number_field(default=None, allow_null=True)


class SplitAtSerializer(VersionedTreeSerializer):
    before = number_field(help_text="The word that starts the second sentence.")


class HalvesSerializer(serializers.Serializer[Any]):
    sentences = StateSerializer(many=True)


class MergeSerializer(VersionedTreeSerializer):
    following_version = number_field()


class SetAsideSerializer(serializers.Serializer[Any]):
    version = number_field()
    status = serializers.ChoiceField([Status.SKIPPED.value, Status.EXCLUDED.value, RESTORED])


class MoveSerializer(serializers.Serializer[Any]):
    split = serializers.ChoiceField(Split.choices)


class FormsSerializer(serializers.Serializer[Any]):
    forms = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False), max_length=MAX_WORDS
    )
    with_tag_sets = serializers.BooleanField(default=False)


class KnownAnalysisSerializer(serializers.Serializer[Any]):
    lemma = serializers.CharField()
    upos = serializers.CharField()
    xpos = serializers.CharField()
    feats = serializers.CharField()
    count = serializers.IntegerField()


class KnownAnalysesSerializer(serializers.Serializer[Any]):
    precedents = serializers.ListField(
        child=KnownAnalysisSerializer(many=True), help_text="A list for each form."
    )
    tag_sets = KnownAnalysisSerializer(many=True, allow_null=True)


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    author = serializers.CharField(source="author.username", default=None)
    proposal = serializers.SerializerMethodField()

    class Meta:
        model = Revision
        fields = (
            "id",
            "sentence",
            "version",
            "author",
            "kind",
            "note",
            "status",
            "created",
            "conllu",
            "proposal",
        )

    def get_proposal(self, revision: Revision) -> str | None:
        if revision.prediction is None:
            return None
        sentence = revision.sentence
        return write_sentence(sentence.limited_to_annotated_columns(revision.prediction.tree))

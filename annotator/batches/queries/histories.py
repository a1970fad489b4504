"""Reads sentences' histories, with the versions that an edited file can have been made from."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from annotator.corpora.models import Corpus, Origin, Prediction, Revision, RevisionKind, Sentence
from annotator.corpora.queries.exporting import Exported
from annotator.nlp.batches.newer_copy import Base, History
from annotator.nlp.batches.origins import Digests, annotation_digest, possible_origins
from annotator.nlp.treebank.tree import Tree

_RESHAPING = (RevisionKind.SPLIT, RevisionKind.MERGE)


class Histories:
    def __init__(self, corpus: Corpus, file: Digests) -> None:
        """The file's origin is the upload, or a download that had all of its sentences."""
        upload: dict[int, Exported] = {}
        digests, from_files = {}, set()
        revisions = Revision.objects.filter(sentence__corpus=corpus).order_by("version")
        rows = revisions.values_list("pk", "sentence", "origin", "conllu")
        for pk, sentence, origin, conllu in rows.iterator(1000):
            upload.setdefault(sentence, Exported(sentence, pk))
            digests[pk] = annotation_digest(conllu)
            if origin == Origin.FILE:
                from_files.add(digests[pk])
        candidates = [upload]
        self._downloaded_proposals: dict[int, set[str]] = defaultdict(set)
        for download in corpus.downloads.iterator(1):
            held = {each.sentence: each for each in download.sentences if each.revision in digests}
            for each in held.values():
                if each.proposal:
                    self._downloaded_proposals[each.sentence].add(each.proposal)
            if file.keys() <= held.keys():
                candidates.append(held)
        contents = [
            {pk: each.proposal or digests[each.revision] for pk, each in candidate.items()}
            for candidate in candidates
        ]
        self._origins = [candidates[i] for i in possible_origins(file, contents, from_files)]

    def of(self, sentences: Mapping[int, Sentence]) -> dict[int, History]:
        revisions = defaultdict(list)
        for revision in Revision.objects.filter(sentence__in=sentences).order_by("version"):
            revisions[revision.sentence_id].append(revision)
        proposals: dict[int, dict[int, Tree]] = defaultdict(dict)
        stored = Prediction.objects.filter(sentence__in=sentences).select_related("model")
        for proposal in stored.only("sentence", "conllu", "extras", "model__number"):
            proposals[proposal.sentence_id][proposal.model.number] = proposal.tree
        histories = {}
        for pk, sentence in sentences.items():
            steps = {revision.pk: step for step, revision in enumerate(revisions[pk])}
            origins = (origin[pk] for origin in self._origins if pk in origin)
            histories[pk] = History(
                [revision.tree for revision in revisions[pk]],
                [Base(steps[each.revision], each.proposal) for each in origins] or [Base(0)],
                _boundaries(revisions[pk]),
                proposals[pk],
                self._downloaded_proposals.get(pk, ()),
                sentence.edited,
            )
        return histories

    def of_half(self, half: Sentence, whole: History) -> History:
        """For a sentence that was split off: the history of the whole, then its own tree."""
        return replace(whole, trees=[*whole.trees[: whole.boundaries[-1]], half.saved_tree])


def _boundaries(revisions: list[Revision]) -> list[int]:
    """The steps that gave a sentence other limits. A newer tokeniser's count as uploads."""
    return [
        step
        for step, each in enumerate(revisions)
        if each.kind in _RESHAPING
        or (
            each.kind == RevisionKind.UPLOAD
            and step > 0
            and not each.origin
            and each.tree.text_hash != revisions[step - 1].tree.text_hash
        )
    ]

"""Decides what a change on the branch does to a passage here."""

from dataclasses import dataclass, field

from annotator.batches.queries.batches import Finding
from annotator.corpora.models import Origin, RevisionKind, Sentence
from annotator.corpora.queries.state import current_state
from annotator.corpora.state import Approval
from annotator.nlp.batches.merging import merge, name_conflicts
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.batches.versions import OURS, THEIRS
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence
from annotator.publishing.queries.git_passages import Passage, Spot

_REWRITTEN = "The branch's history was rewritten, so this difference may be work that it has lost."
_NO_BASE = "It differs from the repository's, and the two were never synced."
_DELETED = "It was deleted in git, but has edits here that git never had."
_REGROUPED = "Sentences were split or joined here or in git, and the other side has edits too."
_BROKEN = "With the edits in git it would not be a whole tree. Mend it there, or keep ours."


@dataclass
class Plan:
    """What to do with a passage. Without a conflict, its base then becomes the branch's text."""

    conflict: str = ""
    owners: dict[Spot, int] = field(default_factory=dict)  # blocks without one are added
    keeps_ours: bool = False  # our sentences stay, however the branch divides their text
    findings: list[Finding] = field(default_factory=list)
    amended: dict[int, dict[Approval, Tree]] = field(default_factory=dict)

    def replace(self, sentence: Sentence, saved: Tree, beneath: dict[Approval, Tree]) -> None:
        amended = {each: tree for each, tree in beneath.items() if tree != each.revision.tree}
        if amended or saved != sentence.saved_tree:
            self.amended[sentence.pk] = amended
            self._add(Kind.CHANGED, sentence, saved)

    def remove(self, sentence: Sentence) -> None:
        self._add(Kind.REMOVED, sentence, sentence.saved_tree)

    def _add(self, kind: Kind, sentence: Sentence, tree: Tree) -> None:
        verdict = Verdict(kind, tree)
        self.findings.append(Finding(verdict, sentence.pk, sentence.version, sentence.saved_tree))


def plan_for(passage: Passage, sentences: list[Sentence], choice: str) -> Plan:
    """`sentences` are the passage's included ones, and `choice` is a person's, if they made one."""
    texts = [write_sentence(sentence.saved_tree) for sentence in sentences]
    golds = [each.gold or text for each, text in zip(passage.included, texts, strict=True)]
    if texts == golds == passage.upstream:
        return Plan(owners=dict(zip(passage.blocks, (s.pk for s in sentences), strict=True)))
    is_doubted = any(link.doubted for link in passage.links)
    doubt = _REWRITTEN if is_doubted else "" if passage.base or passage.sent else _NO_BASE
    doubt = doubt if any(map(_was_worked_on, sentences)) else ""
    if passage.is_simple and passage.blocks and not (doubt and choice == OURS):
        plan = _merged(passage, sentences[0], choice)
        return Plan(doubt) if doubt and not choice else plan
    if choice == OURS and sentences:
        return _ours(passage)
    if sentences and not choice and (doubt or not texts == golds == passage.base):
        return Plan(doubt or (_REGROUPED if passage.blocks else _DELETED))
    return _theirs(passage, sentences)


def _was_worked_on(sentence: Sentence) -> bool:
    made_here = sentence.revisions.exclude(origin=Origin.GIT)
    return made_here.exclude(kind=RevisionKind.UPLOAD, origin="").exists()


def _merged(passage: Passage, sentence: Sentence, choice: str) -> Plan:
    """Git's edit goes into the saved tree and the approvals beneath, so no push undoes it."""
    (link,), (block,) = passage.links, passage.blocks.values()
    text = link.base or link.sent
    base = read_sentence(text) if text else sentence.revisions.earliest("version").tree
    if not text and not _was_worked_on(sentence):
        base = sentence.saved_tree
    prefer = THEIRS if choice == THEIRS else OURS
    state = current_state(sentence)
    trees = [sentence.saved_tree, *(each.revision.tree for each in state.beneath)]
    merges = [merge(base, tree, block.tree, prefer=prefer) for tree in trees]
    if not choice and (conflicts := next(filter(None, (m.conflicts for m in merges)), None)):
        return Plan(f"Both sides changed {name_conflicts(conflicts)}.")
    saved, *beneath = (each.tree for each in merges)
    if not _is_sound(sentence, saved, beneath):
        if choice:
            return _theirs(passage, [sentence]) if choice == THEIRS else _ours(passage)
        return Plan(_BROKEN)
    plan = Plan(owners=dict(passage.matches))
    plan.replace(sentence, saved, dict(zip(state.beneath, beneath, strict=True)))
    return plan


def _ours(passage: Passage) -> Plan:
    """Nothing changes here. Once our sentences are approved, a push puts them in place of git's."""
    first = passage.included[0].pk
    return Plan(owners=dict.fromkeys(passage.blocks, first), keeps_ours=True)


def _theirs(passage: Passage, sentences: list[Sentence]) -> Plan:
    """The passage becomes just what the branch has."""
    plan, unused = Plan(), {sentence.pk: sentence for sentence in sentences}
    for spot, block in passage.blocks.items():
        if sentence := unused.pop(passage.matches.get(spot, 0), None):
            beneath = dict.fromkeys(current_state(sentence).beneath, block.tree)
            if not _is_sound(sentence, block.tree, list(beneath.values())):
                return Plan(_BROKEN)
            plan.owners[spot] = sentence.pk
            plan.replace(sentence, block.tree, beneath)
    for sentence in unused.values():
        plan.remove(sentence)
    return plan


def _is_sound(sentence: Sentence, saved: Tree, approved: list[Tree]) -> bool:
    """A tree that nobody has edited may arrive broken, as in an upload, and is then flagged."""
    if not sentence.edited:
        return True
    is_approved = current_state(sentence).shown is not None
    trees = [(saved, is_approved), *((tree, True) for tree in approved)]
    several_roots = sentence.corpus.has_own_labels
    return not any(
        blocking(find_problems(tree, several_roots=several_roots), approving=approving)
        for tree, approving in trees
    )

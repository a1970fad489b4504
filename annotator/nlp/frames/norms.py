"""The table of who must, may or must not do what: a row for each frame."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from annotator.nlp.frames.extent import extents, spelled
from annotator.nlp.frames.inventory import WHAT, WHO, FrameDefinition
from annotator.nlp.frames.layer import Frame, frames_of
from annotator.nlp.frames.paths import lemma_of
from annotator.nlp.tables.writing import Spreadsheet
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

_COLUMNS = ("document", "sentence", "who", "modality", "negated", "what", "frame", "trigger")
_NEGATIVE = {"Polarity=Neg", "PronType=Neg"}


@dataclass(frozen=True)
class Norm:
    who: str
    modality: str
    negated: bool  # the tree negates the trigger, so the sentence may say the opposite
    what: str
    frame: str
    trigger: str
    others: dict[str, str]  # the other elements, by name
    text: str


def norms_of(sentence: Tree, inventory: Mapping[str, FrameDefinition]) -> Iterator[Norm]:
    for frame in frames_of(sentence):
        definition = inventory.get(frame.name) or FrameDefinition(frame.name)
        roles = {each.name: each.role for each in definition.elements}
        spans = extents(sentence, frame)
        texts = {
            each.name: spelled(sentence, spans[each.name]) or f"({each.unexpressed})"
            for each in frame.elements
        }
        who, what = (
            "; ".join(text for name, text in texts.items() if roles.get(name) == role)
            for role in (WHO, WHAT)
        )
        yield Norm(
            who=who,
            modality=_modality(sentence, frame, definition),
            negated=_is_negated(sentence, frame),
            what=what,
            frame=frame.name,
            trigger=spelled(sentence, frame.trigger),
            others={name: text for name, text in texts.items() if not roles.get(name)},
            text=sentence.text,
        )


def norm_sheet(rows: Iterable[tuple[str, str, Norm]]) -> Spreadsheet:
    """The table of norms. Each row is a document's name, a sentence's name and a norm."""
    cells = [
        [
            *source,
            norm.who,
            norm.modality,
            "yes" if norm.negated else "",
            norm.what,
            norm.frame,
            norm.trigger,
            "; ".join(f"{name}: {text}" for name, text in norm.others.items()),
            norm.text,
        ]
        for *source, norm in rows
    ]
    return Spreadsheet([*_COLUMNS, "other elements", "context"], cells)


def _modality(sentence: Tree, frame: Frame, definition: FrameDefinition) -> str:
    lemmas = [lemma_of(sentence.words[word - 1]) for word in frame.trigger]
    own = (definition.lemmas.get(lemma) for lemma in (" ".join(lemmas), *lemmas))
    return next(filter(None, own), definition.modality)


def _is_negated(sentence: Tree, frame: Frame) -> bool:
    """Whether the tree negates the trigger. The `not` of a trigger `shall not` does not count."""
    trigger = [sentence.words[word - 1] for word in frame.trigger]
    heads = {word.id for word in trigger}
    heads |= {word.head for word in trigger if word.deprel.startswith(("aux", "cop"))}
    near = [word for word in sentence.words if word.head in heads and word not in trigger]
    arguments = {word.id for word in near if word.deprel.startswith(("nsubj", "obj"))}
    near = [word for word in near if word.upos not in ("VERB", "ADJ", "NOUN")]
    # "No person shall" negates the verb through its subject's determiner.
    near += [word for word in sentence.words if word.head in arguments and word.deprel == "det"]
    return any(map(_is_negative, near + trigger if len(trigger) == 1 else near))


def _is_negative(word: Token) -> bool:
    """Older English treebanks give the determiner "no" no features."""
    is_no = word.deprel == "det" and word.form.lower() in ("no", "neither")
    has_features = word.feats != BLANK
    return not _NEGATIVE.isdisjoint(split_items(word.feats)) if has_features else is_no

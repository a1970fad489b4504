"""A trained tagset converter: train it, save it, load it, convert with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from annotator.nlp.classifiers.linear import LinearClassifier
from annotator.nlp.classifiers.rules import Rule
from annotator.nlp.classifiers.storage import opened_tool, write_settings
from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import replacing
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.tagsets.context import Context
from annotator.nlp.tagsets.examples import Examples
from annotator.nlp.tagsets.learners import Choice, LinearLearner, TreeLearner
from annotator.nlp.tagsets.lexicon import NO_LEXICON, Lexicon
from annotator.nlp.tagsets.tagset import Notation, with_tag
from annotator.nlp.treebank.tree import BLANK, Tree

FORMAT = 1
_TOOL = "retag"
_SENTENCES_AT_ONCE = 200


@dataclass(frozen=True)
class Converted:
    sentence: Tree
    choices: tuple[Choice | None, ...]  # for each word; None where it was left as it was


@dataclass(frozen=True, eq=False)
class Converter:
    source: Notation
    linear: LinearLearner
    tree: TreeLearner
    commonest: dict[str, list[str]]  # each source tag's targets in training, commonest first

    @classmethod
    def train(cls, examples: Examples, progress: Progress) -> "Converter":
        linear = LinearLearner.train(examples, part_of(progress, 0, 0.85))
        tree = TreeLearner.train(examples.words, part_of(progress, 0.85, 1))
        return cls(examples.source, linear, tree, examples.targets_by_source())

    @classmethod
    def load(cls, folder: Path) -> "Converter":
        with opened_tool(folder, _TOOL, FORMAT) as (files, stored):
            parts = LinearClassifier.load(files, "parts")
            linear = LinearLearner(Notation(**stored["target"]), stored["tags"], parts)
            rules = {tag: [*map(Rule.from_json, some)] for tag, some in stored["rules"].items()}
            source = Notation(**stored["source"])
            return cls(source, linear, TreeLearner(rules), stored["commonest"])

    def save(self, folder: Path) -> None:
        settings = {
            "source": asdict(self.source),
            "target": asdict(self.target),
            "tags": self.linear.tags,
            "rules": self.tree.rules,
            "commonest": self.commonest,
        }
        with replacing(folder) as files:
            write_settings(files, _TOOL, FORMAT, settings)
            self.linear.parts.save(files, "parts")

    @property
    def target(self) -> Notation:
        return self.linear.target

    def convert(
        self, sentences: Iterable[Tree], name: str, lexicon: Lexicon = NO_LEXICON
    ) -> Iterator[Converted]:
        """Words without a source tag stay as they are.

        After the last sentence it raises InputError if the text was not in the source tagset.
        """
        self.check_lexicon(lexicon)
        known = {part for tag in self.commonest for part in self.source.parts(tag)}
        tagged = strange = 0
        remaining = iter(sentences)
        while chunk := list(islice(remaining, _SENTENCES_AT_ONCE)):
            contexts = [Context(sentence, self.source) for sentence in chunk]
            words = [(c, at) for c in contexts for at in range(len(c.words)) if c.tag(at) != BLANK]
            tagged += len(words)
            strange += sum(not known.issuperset(self.source.parts(c.tag(at))) for c, at in words)
            choices = dict(zip(words, self.linear.choose(words, lexicon), strict=True))
            for sentence, context in zip(chunk, contexts, strict=True):
                found = [choices.get((context, at)) for at in range(len(context.words))]
                yield self._converted(sentence, found)
        self._check_source(name, tagged, strange)

    def check_lexicon(self, lexicon: Lexicon) -> None:
        if lexicon.entries and not any(map(self.linear.possible, lexicon.entries.values())):
            raise InputError(
                f"{lexicon.name}: none of its tags is in the target tagset, whose tags look like "
                f"“{self.linear.tags[0]}”. A line has a word, a tab, and the word's target tags."
            )

    def _converted(self, sentence: Tree, choices: Sequence[Choice | None]) -> Converted:
        words = (
            with_tag(word, self.target.columns, choice.tag)
            for word, choice in zip(sentence.words, choices, strict=True)
            if choice
        )
        return Converted(sentence.with_words(words), tuple(choices))

    def _check_source(self, name: str, tagged: int, strange: int) -> None:
        columns = self.source.columns.upper()
        if not tagged:
            raise InputError(f"{name}: no word has a tag in {columns}, which this model converts.")
        if 2 * strange > tagged:
            raise InputError(
                f"{name}: {strange:,} of {tagged:,} tags in {columns} are not of the tagset that "
                f"this model converts, whose tags look like “{next(iter(self.commonest))}”."
            )

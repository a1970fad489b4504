"""What the learners see of a word: its source tag, spelling, lemma and neighbours. No more."""

from os.path import commonprefix

from annotator.nlp.tagsets.tagset import Notation, tag_of
from annotator.nlp.treebank.tree import BLANK, Tree

TAG_PART = "part="  # starts the features that name a part of the word's own source tag
_REACH = 2
_BEFORE, _AFTER = ["(start)"] * _REACH, ["(end)"] * _REACH


class Context:
    """A sentence's columns, padded at both ends so that every word has neighbours."""

    def __init__(self, sentence: Tree, notation: Notation) -> None:
        self.words = sentence.words
        self.forms = [*_BEFORE, *(word.form.lower() for word in self.words), *_AFTER]
        self.tags = [*_BEFORE, *(tag_of(word, notation.columns) for word in self.words), *_AFTER]
        inner = map(notation.parts, self.tags[_REACH:-_REACH])
        self.parts = [*zip(_BEFORE), *inner, *zip(_AFTER)]
        self.classes = [parts[0] for parts in self.parts]

    def tag(self, place: int) -> str:
        return self.tags[place + _REACH]

    def features(self, place: int) -> list[str]:
        """A word's features for the linear learner. Most are combined with the word class."""
        at = place + _REACH
        form, tag, word_class = self.forms[at], self.tags[at], self.classes[at]
        found = [*self._spelling(place), *self._neighbours(at), *self._lemma(place)]
        return [
            *[f"{word_class} {feature}" for feature in found],
            *[TAG_PART + part for part in self.parts[at]],
            "always",
            f"tag={tag}",
            f"tag,form={tag} {form}",
            f"tag,end={tag} {form[-2:]}",
            f"form={form}",
            f"end2={form[-2:]}",
            f"end3={form[-3:]}",
        ]

    def statements(self, place: int) -> list[str]:
        """A word's features for the decision tree, as readable statements.

        They follow Zaborowski's TaCo.
        """
        word, at = self.words[place], place + _REACH
        form = self.forms[at]
        found = [
            f"the word is “{form}”",
            *(f"it ends in “{form[-length:]}”" for length in (1, 2, 3) if length < len(form)),
            f"the word before is “{self.forms[at - 1]}”",
            f"the second word before is “{self.forms[at - 2]}”",
            f"the next word is “{self.forms[at + 1]}”",
            *(f"the tag before has {part}" for part in self.parts[at - 1]),
            *(f"the next tag has {part}" for part in self.parts[at + 1]),
        ]
        if word.lemma != BLANK:
            found.append(f"the lemma is “{word.lemma}”")
        if word.lemma[1:]:
            found.append(f"the lemma ends in “{word.lemma[-1]}”")
        if word.form[:1].isupper():
            found.append("it has a capital")
        return found

    def _spelling(self, place: int) -> list[str]:
        form = self.forms[place + _REACH]
        return [
            f"form={form}",
            f"shape={_shape(self.words[place].form)} {place == 0}",
            f"start={form[:3]}",
            *(f"end{length}={form[-length:]}" for length in range(1, 6)),
        ]

    def _neighbours(self, at: int) -> list[str]:
        forms, classes = self.forms, self.classes
        before, form, after = forms[at - 1 : at + 2]
        return [
            f"tag-1={self.tags[at - 1]}",
            f"tag+1={self.tags[at + 1]}",
            *(f"part-1={part}" for part in self.parts[at - 1]),
            *(f"part+1={part}" for part in self.parts[at + 1]),
            *(f"part+2={part}" for part in self.parts[at + 2]),
            f"class-2={classes[at - 2]}",
            f"between={classes[at - 1]} {classes[at + 1]}",
            f"form-2={forms[at - 2]}",
            f"form-1={before}",
            f"form+1={after}",
            f"end-1={before[-1:]} {classes[at - 1]}",
            f"end+1={after[-1:]} {classes[at + 1]}",
            f"form-1,end={before} {form[-1:]}",
            f"forms-1={before} {form}",
            f"forms+1={form} {after}",
            f"forms+2={form} {after} {forms[at + 2]}",
        ]

    def _lemma(self, place: int) -> list[str]:
        written, at = self.words[place].lemma, place + _REACH
        if written == BLANK:
            return []
        form, lemma = self.forms[at], written.lower()
        stem = len(commonprefix((form, lemma)))  # noqa: RUF071 (letters, not a path)
        inflection = f"{form[stem:]} {lemma[stem:]}"
        return [
            f"lemma={lemma}",
            f"lemma shape={_shape(written)}",
            *(f"lemma end{length}={lemma[-length:]}" for length in (1, 2, 3)),
            f"ends={lemma[-2:]} {form[-2:]}",
            f"is lemma={form == lemma} {form[-1:]}",
            f"ending={form[stem:]}",
            f"inflection={inflection}",
            f"inflection,tag-1={inflection} {self.tags[at - 1]}",
            f"lemma,class-1={lemma} {self.classes[at - 1]}",
            f"lemma,class+1={lemma} {self.classes[at + 1]}",
        ]


def _shape(form: str) -> str:
    if form[:1].isupper():
        return "capitals" if form.isupper() else "capital"
    return "digit" if form[:1].isdigit() else "small"

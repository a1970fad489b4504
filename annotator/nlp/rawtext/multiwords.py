"""Splits a multiword token into words: as in training, or else by the clitics seen there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import regex

from annotator.nlp.rawtext.affixes import Affixes, Analysis, Words
from annotator.nlp.rawtext.pieces import MAX_FORM_CHARACTERS, plain, shape
from annotator.nlp.rawtext.weights import Features, Weights, shuffled_epochs

MAX_PARTS = 20
_FORM = regex.compile(rf"[^\p{{Z}}\p{{Cc}}\p{{Cs}}]{{1,{MAX_FORM_CHARACTERS}}}")
_RARE = 10  # tokens seen no more often than this stand in for unseen ones


class Occurrence(NamedTuple):
    before: str
    form: str
    after: str
    words: Words


class Multiwords:
    def __init__(self, seen: dict[str, dict[Words, int]], weights: Weights) -> None:
        self._seen = seen  # how often each token had each reading; all in `plain` spelling
        self._weights = weights
        self._affixes = Affixes(
            (token, words) for token in seen for words in seen[token] if len(words) > 1
        )
        self._word_counts: Counter[str] = Counter()  # in how many different tokens
        if self._affixes:
            self._word_counts.update(
                word for readings in seen.values() for words in readings for word in words
            )

    def agrees_with(self, contractions: Mapping[str, Words]) -> bool:
        """Whether, of those that it has seen, no more were left whole than were split."""
        lengths = [len(words) for token in contractions for words in self._seen.get(token, ())]
        return 2 * lengths.count(1) <= len(lengths)

    def words(self, before: str, form: str, after: str, contractions: Mapping[str, Words]) -> Words:
        """The `contractions` decide the tokens that it has not seen."""
        if not _FORM.fullmatch(form):  # it holds a space
            return (form,)
        token = plain(form)
        readings = self._seen.get(token, {})
        if len(readings) == 1:
            (words,) = readings
        elif not readings and token in contractions:
            words = contractions[token]
        else:
            place = Occurrence(before, form, after, ())
            options = self._seen_options(place) if readings else self._unseen_options(place)
            words = max(options, key=lambda words: self._weights.score(options[words]))
        return (form,) if len(words) == 1 else _in_case_of(form, words)

    def taught(self, new: Sequence[Occurrence], old: Sequence[Occurrence]) -> "Multiwords":
        """A copy that has seen `new` too. It rehearses `old`, which it has counted already."""
        seen = dict(self._seen)
        for (form, words), count in Counter((item.form, item.words) for item in new).items():
            readings = seen.get(plain(form), {})
            seen[plain(form)] = {**readings, words: readings.get(words, 0) + count}
        taught = Multiwords(seen, self._weights.copy())
        for right, wrong in shuffled_epochs(list(taught._choices([*new, *old]))):
            taught._weights.learn_choice(right, wrong)
        return taught

    def _choices(self, items: Iterable[Occurrence]) -> Iterator[tuple[Features, list[Features]]]:
        for item in items:
            readings = self._seen.get(plain(item.form), {})
            if len(readings) > 1:
                options = self._seen_options(item)
            elif sum(readings.values()) <= _RARE:
                options = self._unseen_options(item)
            else:
                continue
            if len(options) > 1 and item.words in options:
                yield options.pop(item.words), list(options.values())

    def _seen_options(self, place: Occurrence) -> dict[Words, Features]:
        token = plain(place.form)
        readings = self._seen[token]
        contexts = (
            "",
            f"<{plain(place.before)}",
            f">{plain(place.after)}",
            f"<<{plain(place.before)[-2:]}",
            f">>{plain(place.after)[-2:]}",
            shape(place.form),
        )
        most = max(readings.values())
        return {
            words: (
                f"share {4 * readings[words] // most}",
                *(f"{token}={'+'.join(words)} {context}" for context in contexts),
            )
            for words in sorted(readings, key=readings.__getitem__, reverse=True)
        }

    def _unseen_options(self, place: Occurrence) -> dict[Words, Features]:
        """The whole token comes first, so that it wins a tie."""
        token = plain(place.form)
        analyses = self._affixes.analyses(token)
        if not analyses:
            return {(token,): ()}
        # While learning, a token's own words are left out, since an unseen token has no such help.
        own = Counter(word for words in self._seen.get(token, ()) for word in words)
        options = {}
        for analysis in [Analysis("", "", token, (token,)), *analyses]:
            count = self._word_counts[analysis.host] - own[analysis.host]
            options[analysis.words] = _analysis_features(analysis, min(count, 3), place)
        return options

    def to_json(self) -> dict[str, Any]:
        seen = [
            (token, count, *(() if words == (token,) else words))
            for token, readings in self._seen.items()
            for words, count in readings.items()
        ]
        return {"seen": seen, "weights": self._weights.to_json()}

    @classmethod
    def from_json(cls, stored: Any) -> "Multiwords":
        seen: dict[str, dict[Words, int]] = {}
        for token, count, *words in stored["seen"]:
            if not (count > 0 and are_storable([token, *words])):
                raise ValueError(f"the entry of {token!r} is not valid")
            seen.setdefault(token, {})[tuple(words) or (token,)] = count
        return cls(seen, Weights.from_json(stored["weights"]))


def are_storable(forms: Sequence[str]) -> bool:
    """Whether a token and its words are few enough, and each fit for a CoNLL-U cell."""
    return len(forms) <= MAX_PARTS and all(map(_FORM.fullmatch, forms))


def _analysis_features(analysis: Analysis, count: int, place: Occurrence) -> Features:
    prefix, suffix, host = analysis.prefix, analysis.suffix, analysis.host
    kind = f"{bool(prefix):d}{bool(suffix):d}"
    return (
        f"kind {kind} {shape(place.form)} {place.before[-1:].isalpha():d}",
        f"known {kind} {count}",
        f"length {kind} {min(len(host), 8)} {count > 0:d}",
        f"prefix {prefix}",
        f"prefix known {prefix} {count > 0:d}",
        f"prefix length {prefix} {min(len(host), 8)}",
        f"prefix start {prefix} {host[:1]}",
        f"prefix start 2 {prefix} {host[:2]}",
        f"prefix end {prefix} {host[-2:]}",
        f"prefix before {prefix} {plain(place.before)}",
        f"prefix before start {prefix} {plain(place.before)[:1]}",
        f"prefix after start {prefix} {plain(place.after)[:1]}",
        f"suffix {suffix}",
        f"suffix known {suffix} {count > 0:d}",
        f"suffix end {suffix} {host[-1:]}",
        f"suffix end 2 {suffix} {host[-2:]}",
        f"suffix end 3 {suffix} {host[-3:]}",
        f"end {kind} {host[-1:]}",
        f"end 2 {kind} {host[-2:]}",
        f"end 3 {kind} {host[-3:]}",
        f"end 4 {kind} {host[-4:]}",
        f"before {kind} {plain(place.before)}",
    )


def _in_case_of(form: str, words: Words) -> Words:
    """Give words the capitals and apostrophes of their token: `Dell’` is `Di` and `l’`."""
    if "".join(words) == plain(form):
        letters = iter(form)
        return tuple("".join(next(letters) for _ in word) for word in words)
    if "’" in form:
        words = tuple(word.replace("'", "’") for word in words)
    if form.isupper() and len(form) > 1:
        return tuple(word.upper() for word in words)
    return (words[0].capitalize(), *words[1:]) if form[0].isupper() else words

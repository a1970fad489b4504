"""How long and how hard to train, given the amount of data."""

from dataclasses import dataclass, replace

from annotator.nlp.parsing.heritage import Heritage


@dataclass(frozen=True)
class Recipe:
    words: float  # to train on in all, if time allows
    batch_words: int
    rarity: float  # a feature seen this often is hidden half of the time
    strength: float = 1  # scales the learning rates
    warm_up: float = 0.03  # as a share of the run
    dropout: float = 0.28
    decay: float = 0.4  # of the matrices, in proportion to their learning rate
    revealing: float = 0  # the share of sentences that show a part of their annotation
    listens_from_start: bool = True  # or else that share grows with the words that were seen
    language_hidden: float = 0  # the share of sentences that do not say their language
    least_words: int = 60_000  # for a usable model, if the plan is over twice as long
    new_label_strength: float = 1
    tagger_strength: float | None = None  # for embeddings and tags' scores, if it differs

    def strength_for(self, weight_name: str) -> float:
        scores_tags = weight_name.startswith(("taggers.", "morphology.", "embeddings"))
        return (scores_tags and self.tagger_strength) or self.strength


PASSES = 6  # of an update over its new sentences
_REPLAYED_A_NEW_WORD = 3
_LEAST_REPLAYED = 3000
_NEW_LABEL_SPEEDUP = 3  # an update has few steps in which to learn a new label
_UNSETTLED_WORDS = 1500  # a model of so few has little to lose, and updates at full strength


def full_recipe(words: int) -> Recipe:
    """For a network that knows nothing yet."""
    epochs = min(15 + max(words - 1000, 0) / 80, 100)
    return Recipe(
        words * epochs,
        _batch_words(words),
        _rarity(words),
        revealing=_revealing(words),
        listens_from_start=False,
    )


def tuning_recipe(words: int, *, far: bool) -> Recipe:
    """For the starter, which has to learn new tags fast and lose little of what it knows.

    If the data is `far` from what it knows, it has less to lose and more to learn.
    """
    return Recipe(
        max(words * 9, min(words * 16, 7000), 1500) * (1.5 if far else 1),
        _batch_words(words),
        _rarity(words),
        strength=0.4 if far else min(0.08 + words / 800_000, 0.15),
        warm_up=0.1,
        dropout=0.15,
        decay=0.05,
        revealing=0.2,
        least_words=5000,
        new_label_strength=1.5,
        tagger_strength=0.4,
    )


def starter_recipe(words: int, epochs: float) -> Recipe:
    return Recipe(
        words * epochs,
        batch_words=int(min(max(words**0.5, 128), 800)),
        rarity=3,
        strength=0.6,
        dropout=0.15,
        decay=0.15,
        revealing=0.4,
        language_hidden=0.4,
    )


def adapter_recipe(words: int, epochs: float) -> Recipe:
    """For a starter that is trained already, while its encoder is adapted."""
    base = starter_recipe(words, epochs)
    return replace(base, batch_words=min(base.batch_words, 600), strength=0.05)


def training_recipe(words: int, heritage: Heritage | None) -> Recipe:
    return tuning_recipe(words, far=heritage.far) if heritage else full_recipe(words)


def update_recipe(
    new_words: int, replayed_words: int, known_words: int, heritage: Heritage | None
) -> Recipe:
    """The larger the share of the data that is new, the further the weights may move."""
    words = PASSES * new_words + replayed_words
    all_words = known_words + new_words
    base = training_recipe(all_words, heritage)
    share = 0.2 + 0.8 * new_words / all_words
    if not heritage:
        share = max(share, min(_UNSETTLED_WORDS / all_words, 1) ** 0.5)
    return replace(
        base,
        words=words,
        batch_words=min(base.batch_words, max(words // 20, 64)),
        strength=share * base.strength,
        tagger_strength=base.tagger_strength and max(share, 0.5) * base.tagger_strength,
        new_label_strength=_NEW_LABEL_SPEEDUP * base.new_label_strength,
        warm_up=0.1,
    )


def words_to_replay(new_words: int, known_words: int, share_at_hand: float = 1) -> int:
    """Where little of the old data is at hand, many passes over it would crowd out the rest."""
    passes = 2 + (PASSES - 2) * share_at_hand
    wanted = _LEAST_REPLAYED + _REPLAYED_A_NEW_WORD * PASSES * new_words
    return min(wanted, round(passes * share_at_hand * known_words))


def _batch_words(words: int) -> int:
    return int(min(max(3 * words**0.5, 128), 400))


def _rarity(words: int) -> float:
    """In little data every word is rare, and hiding them all would leave nothing to learn."""
    return min(0.5 + words / 10_000, 3)


def _revealing(words: int) -> float:
    """A revealed cell teaches nothing, which very little data cannot afford."""
    return min(max(words - 1000, 0) / 10_000, 0.5)

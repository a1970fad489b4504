"""How long and how hard to train, given the amount of data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    words: float  # to train on in all, if time allows
    batch_words: int
    rarity: float  # a feature seen this often is hidden half of the time
    strength: float = 1  # scales the learning rates
    warm_up: float = 0.03  # as a share of the run


PASSES = 6  # of an update over its new sentences
_REPLAYED_A_NEW_WORD = 3
_LEAST_REPLAYED = 3000
_UNSETTLED_WORDS = 1500  # a model of so few has little to lose, and updates at full strength


def full_recipe(words: int) -> Recipe:
    epochs = min(15 + words / 1000, 60)
    return Recipe(words * epochs, _batch_words(words), _rarity(words))


def update_recipe(new_words: int, replayed_words: int, known_words: int) -> Recipe:
    """The larger the share of the data that is new, the further the weights may move."""
    words = PASSES * new_words + replayed_words
    all_words = known_words + new_words
    batch_words = min(_batch_words(all_words), max(words // 20, 64))
    strength = max(0.2 + 0.8 * new_words / all_words, min(_UNSETTLED_WORDS / all_words, 1) ** 0.5)
    return Recipe(words, batch_words, _rarity(all_words), strength, warm_up=0.1)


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

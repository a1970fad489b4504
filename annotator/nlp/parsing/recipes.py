"""How long and how hard to train, given the amount of data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    words: float  # to train on in all, if time allows
    batch_words: int = 400
    strength: float = 1  # scales the learning rates
    rate: float = 4e-3
    embedding_rate: float = 0.01
    dropout: float = 0.25
    input_dropout: float = 0.2
    rarity: float = 0.7  # a feature seen this often is hidden half of the time
    feature_dropout: float = 0.1
    warm_up: float = 0.03
    hold: float = 0.8
    beta1: float = 0.9
    beta2: float = 0.95
    row_beta: float = 0.95
    row_floor: float = 0.01
    decay: float = 0.03
    tree_loss: int = 1
    tag_weight: float = 0.5
    smoothing: float = 0.0
    matrix_rate: float = 2e-3
    matrix_beta: float = 0.9
    matrix_decay: float = 0.05
    damping: float = 0.01
    power: float = 0.5
    whiten_all: int = 1


PASSES = 6  # of an update over its new sentences
_REPLAYED_A_NEW_WORD = 3
_LEAST_REPLAYED = 3000


def full_recipe(words: int) -> Recipe:
    epochs = min(15 + words / 1000, 60)
    return Recipe(words * epochs, _batch_words(words))


def update_recipe(new_words: int, replayed_words: int, known_words: int) -> Recipe:
    """The larger the share of the data that is new, the further the weights may move."""
    words = PASSES * new_words + replayed_words
    strength = 0.3 + 0.7 * new_words / (new_words + known_words)
    return Recipe(
        words,
        min(_batch_words(known_words + new_words), max(words // 20, 64)),
        strength,
        warm_up=0.1,
    )


def words_to_replay(new_words: int, known_words: int) -> int:
    wanted = _LEAST_REPLAYED + _REPLAYED_A_NEW_WORD * PASSES * new_words
    return min(wanted, PASSES * known_words)


def _batch_words(words: int) -> int:
    return int(min(max(3 * words**0.5, 128), 400))

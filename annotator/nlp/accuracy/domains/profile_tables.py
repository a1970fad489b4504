"""Profiles side by side, each measure with its definition."""

from collections.abc import Container, Sequence
from typing import Any

from annotator.nlp.accuracy.domains.profile import SAMPLE_WORDS, Profile
from annotator.nlp.tables.table import Cell, Chart, Row, Table

_MEASURES = {
    "sentences": ("Sentences", ""),
    "words": ("Words", "syntactic words, punctuation included"),
    "sentence_length": ("Sentence length", "words per sentence"),
    "word_length": ("Word length", "characters per word, without punctuation"),
    "type_token_ratio": (
        "Type/token ratio %",
        "different lower-case forms per run of {sample:,} words without punctuation, as a mean "
        "over the corpus's whole runs",
    ),
    "lexical_density": (
        "Lexical density %",
        "nouns, verbs, adjectives and adverbs among the words that are not punctuation",
    ),
    "unknown_words": (
        "Unknown words %",
        "words, without punctuation, whose lower-case form does not occur in {reference}",
    ),
    "link_length": (
        "Link length",
        "distance from a word to its head, without roots and punctuation; neighbours are 1 apart",
    ),
    "longest_link": ("Longest link", "the longest of those links, as a mean over sentences"),
    "tree_depth": ("Tree depth", "arcs on the longest path from a root, as a mean over sentences"),
    "chain_depth": (
        "Prepositional chain depth",
        "prepositional complements nested under a noun: “right of access to files” has depth 2",
    ),
    "dependents_per_verb": ("Dependents per verb", "without punctuation; UD's AUX is not a verb"),
    "non_projective_arcs": (
        "Non-projective arcs %",
        "arcs that pass over a word which their head does not dominate",
    ),
    "non_projective_sentences": ("Non-projective sentences %", "those with at least one such arc"),
}
_CHARTED = ("sentence_length", "word_length", "link_length", "longest_link", "tree_depth")
_DISTRIBUTIONS = {
    "parts_of_speech": ("Parts of speech", "Tag", "Percentages of the tagged words."),
    "relations": ("Relations", "Relation", "Percentages of the words that have a relation."),
    "person": ("Person", "Person", "Percentages of the verbs and auxiliaries marked for person."),
    "chain_depths": ("Prepositional chains", "Depth", "Percentages of the chains, by depth."),
}


def profile_values(
    profiles: Sequence[Profile], known: Container[str] | None
) -> list[dict[str, Any]]:
    """Each profile's figures by key, for scripts."""
    sample = _sample_words(profiles)
    return [
        {
            **_values(profile.measures(sample, known)),
            **{key: _values(cells) for key, cells in profile.distributions().items()},
            "sample_words": sample,
            "annotation": profile.reading,
        }
        for profile in profiles
    ]


def profile_tables(
    profiles: Sequence[Profile], known: Container[str] | None, reference: str
) -> list[Table]:
    """`known` has the forms of the corpus or corpora that `reference` names."""
    names = [profile.text.name for profile in profiles]
    sample = _sample_words(profiles)
    measured = [profile.measures(sample, known) for profile in profiles]
    rows = [
        Row(
            title,
            [cells[key] for cells in measured],
            charted=key in _CHARTED,
            note=definition.format(sample=sample, reference=reference),
        )
        for key, (title, definition) in _MEASURES.items()
        if key != "unknown_words" or known is not None
    ]
    note = " ".join(f"{profile.text.name}: {profile.reading}." for profile in profiles)
    if len({profile.reading for profile in profiles}) == 1:
        note = f"Annotation: {profiles[0].reading}."
    measures = Table("profile", "Profile", note, "Measure", names, rows, Chart("bars", names, ""))
    distributions = [profile.distributions() for profile in profiles]
    return [
        measures,
        *(
            _side_by_side(key, names, [each[key] for each in distributions])
            for key in _DISTRIBUTIONS
        ),
    ]


def _side_by_side(key: str, names: list[str], shares: list[dict[str, Cell]]) -> Table:
    title, heading, note = _DISTRIBUTIONS[key]
    labels = dict.fromkeys(label for corpus in shares for label in corpus)
    rows = [
        Row(label, [corpus.get(label, Cell(0.0 if corpus else None)) for corpus in shares])
        for label in (sorted(labels) if key in ("person", "chain_depths") else labels)
    ]
    return Table(key.replace("_", "-"), title, note, heading, names, rows, Chart("bars", names))


def _sample_words(profiles: Sequence[Profile]) -> int:
    return min(SAMPLE_WORDS, *(len(profile.words) for profile in profiles))


def _values(cells: dict[str, Cell]) -> dict[str, Any]:
    return {key: cell.value for key, cell in cells.items()}

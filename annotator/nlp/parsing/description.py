"""The parts of a model as JSON values, and back again with checks."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any

from annotator.nlp.parsing.calibration import CALIBRATED, Calibration
from annotator.nlp.parsing.edit_scripts import EditScripts, Entry, Table
from annotator.nlp.parsing.features import IN_MULTIWORD, ROOT
from annotator.nlp.parsing.heritage import Heritage
from annotator.nlp.parsing.labels import LABEL_COLUMNS, Tags
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.parsing.lexicon import Lexicon, Reading
from annotator.nlp.parsing.vocabulary import MOST_PARTS, Vocabulary

Json = dict[str, Any]
_CELL = re.compile(r"[^\t\n\r\0]+")


def of_vocabulary(known: Vocabulary) -> Json:
    stored = {one.name: getattr(known, one.name) for one in fields(Vocabulary)}
    inherited = of_heritage(known.heritage) if known.heritage else None
    return stored | {"tags": _rows(known.tags), "heritage": inherited}


def vocabulary(stored: Json) -> Vocabulary:
    converted: Json = {
        "parts": tuple(stored.get("parts", ())),
        "tags": _tag_counts(stored.get("tags", ())),
        "heritage": heritage(stored["heritage"]) if stored.get("heritage") else None,
    }
    known = Vocabulary(**stored | converted)
    counts = [*known.features.values(), *known.forms.values(), *known.relations.values()]
    require(all(count >= 0 for count in [*counts, known.trees, known.forests]), "counts")
    require({ROOT, IN_MULTIWORD} <= known.features.keys(), "features")
    require(tuple(known.labels) == LABEL_COLUMNS, "columns")
    require(len(known.parts) <= MOST_PARTS and _are_cells(filter(None, known.parts)), "features")
    for labels in known.labels.values():
        for label, contexts in labels.items():
            require(_are_cells([label, *contexts]), "labels")
    return known


def of_heritage(inherited: Heritage) -> Json:
    return vars(inherited) | {"tags": _rows(inherited.tags)}


def heritage(stored: Json) -> Heritage:
    converted: Json = {"tags": _tag_counts(stored["tags"])}
    inherited = Heritage(**stored | converted)
    require(
        all(count > 0 for count in [inherited.features, *inherited.relations.values()]), "counts"
    )
    require(isinstance(inherited.language, str | None), "language")
    return inherited


def of_lemmatiser(lemmas: Lemmatiser) -> Json:
    scripts = asdict(lemmas.inherited) if lemmas.inherited else None
    return {"lemmas": _rows(lemmas.counts), "edit_scripts": scripts}


def lemmatiser(stored: Json) -> Lemmatiser:
    counts = {Entry(*cells): count for *cells, count in stored["lemmas"]}
    require(all(_are_cells(entry) and count > 0 for entry, count in counts.items()), "lemmas")
    if scripts := stored.get("edit_scripts"):
        tables = {side: _edits(scripts[side]) for side in ("ends", "starts")}
        require(all(map(_are_cells, scripts.get("bundles", {}).values())), "lemmas")
        return Lemmatiser(counts, EditScripts(**scripts | tables))
    return Lemmatiser(counts)


def lexicon(rows: Iterable[list[str]]) -> Lexicon:
    require(all(_are_cells([*row[:2], *filter(None, row[2:])]) for row in rows), "lexicon")
    return Lexicon((form, Reading(lemma, Tags(*tags))) for form, lemma, *tags in rows)


def calibration(stored: Json) -> Calibration:
    temperatures = Calibration().temperatures | stored["temperatures"]
    sane = all(0.1 < temperatures[name] < 100 for name in CALIBRATED)
    require(sane and stored["words"] > 0, "calibration")
    return Calibration({name: temperatures[name] for name in CALIBRATED}, stored["words"])


def require(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"impossible {part}")


def _rows(counts: Mapping[Any, int]) -> list[list[Any]]:
    return [[*cells, count] for cells, count in counts.items()]


def _tag_counts(rows: Iterable[list[Any]]) -> dict[Tags, int]:
    counts = {Tags(*cells): count for *cells, count in rows}
    require(all(_are_cells(filter(None, tags)) and counts[tags] > 0 for tags in counts), "tags")
    return counts


def _edits(stored: Json) -> Table:
    table = {
        tags: {letters: (int(cut), added) for letters, (cut, added) in edits.items()}
        for tags, edits in stored.items()
    }
    additions = (added for edits in table.values() for _, added in edits.values())
    require(_are_cells(added for added in additions if added != ""), "lemmas")
    return table


def _are_cells(texts: Iterable[str]) -> bool:
    return all(map(_CELL.fullmatch, texts))

"""Verbs that have no subject to drop, such as “it rains”: the editable list, and its use."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import Tree

MAX_ENTRIES = 20_000
# Where a person gives no list, one of these starts it. A language model wrote them.
_STARTERS = {
    "Polish": "brak, brakować, bywać, chodzić o, chcieć się, dochodzić do, dojść do, dnieć, "
    "grzmieć, mdlić, można, mżyć, należeć, okazać się, okazywać się, opłacać się, padać, słychać, "
    "starczać, starczyć, stać na, szkoda, ściemniać się, świtać, trzeba, udać się, udawać się, "
    "warto, wiadomo, widać, wolno, wydawać się, wypadać, wystarczać, wystarczyć, zabraknąć, "
    "zależeć na, zdarzać się, zdarzyć się, zdawać się, zmierzchać",
    "Italian": "accadere, bastare, bisognare, capitare, convenire, diluviare, grandinare, "
    "nevicare, occorrere, parere, piovere, trattare si, tuonare",
    "Slovene": "daniti se, deževati, goditi se, grmeti, iti za, manjkati, mogoče, primanjkovati, "
    "snežiti, splačati se, treba, zdeti se, zebsti, zgoditi se",
}


def read_entries(lines: Iterable[str], name: str) -> tuple[str, ...]:
    """Reads a list of impersonal verbs.

    Each line or CSV cell has a lemma, and optionally one word that must go with it.
    """
    entries: dict[str, None] = {}
    for number, line in enumerate(lines, start=1):
        for entry in re.split('[,;"]', line.partition("#")[0].lower()):
            words = unicodedata.normalize("NFC", entry).split()
            if len(words) > 2 or not all(any(map(str.isalpha, word)) for word in words):
                cause = "expected a lemma, and at most one word that goes with it"
                raise InputError(f"{name}:{number}: {cause}, but found “{entry.strip()[:60]}”")
            if words:
                entries[" ".join(words)] = None
        if len(entries) > MAX_ENTRIES:
            raise InputError(f"{name}:{number}: the list holds at most {MAX_ENTRIES:,} verbs")
    return tuple(entries)


def starter_list(sentences: Iterable[Tree]) -> tuple[str, ...]:
    """The built-in list whose verbs occur most in the text; empty for another language."""
    lemmas = {word.lemma.lower() for sentence in sentences for word in sentence.words}

    def shared(entries: tuple[str, ...]) -> int:
        return len({entry.split()[0] for entry in entries} & lemmas)

    best = max((read_entries([text], name) for name, text in _STARTERS.items()), key=shared)
    return best if shared(best) >= 3 else ()


def is_impersonal(
    entries: Collection[str], lemma: str, agreement: Mapping[str, str], beside: Iterable[str]
) -> bool:
    """Whether a listed verb is impersonal here: third person singular, or unmarked for both."""
    if (agreement.get("Person", "3"), agreement.get("Number", "Sing")) != ("3", "Sing"):
        return False
    return lemma in entries or any(f"{lemma} {form}" in entries for form in beside)

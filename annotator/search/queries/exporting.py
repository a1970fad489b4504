"""A search's results as files."""

from collections.abc import Iterator
from dataclasses import replace

from annotator.nlp.errors import InputError
from annotator.nlp.search.hits import concordance_table
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.writing import write_sentence
from annotator.search.queries.search import Search, with_trees

MAX_EXPORTED_MATCHES = 100_000
_UNCHECKED = "# proposal = by Treemend's parser; not checked by a person"


def matching_sentences(search: Search) -> Iterator[str]:
    """Each matching sentence as CoNLL-U. It searches at once, so errors precede the download."""
    rows = with_trees(search.sentence_ids())

    def written() -> Iterator[str]:
        for sentence in rows:
            tree = search.tree_of(sentence)
            if not sentence.edited and sentence.prediction and tree != sentence.saved_tree:
                tree = replace(tree, comments=(*tree.comments, _UNCHECKED))
            yield write_sentence(tree)

    return written()


def concordance(search: Search) -> Table:
    if (count := search.totals().matches) > MAX_EXPORTED_MATCHES:
        raise InputError(
            f"A concordance holds {MAX_EXPORTED_MATCHES:,} matches at most, and these are "
            f"{count:,}. Narrow the search, or download the sentences."
        )
    found = (
        (each.sentence.sent_id or str(each.sentence.pk), each.tree, each.hit)
        for each in search.page(0, count)
    )
    return concordance_table(found, search.request.node_names)

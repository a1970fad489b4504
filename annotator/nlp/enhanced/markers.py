"""The ways in which treebanks put a preposition, a conjunction or a case into a label."""

from annotator.nlp.treebank.tree import BLANK, Token, Tree, main_type


def spellings(tree: Tree, word: int, relation: str) -> dict[str, str]:
    """By name, such as `obl`, `obl:out_of` and `obl:out_of:gen`."""
    markers = _markers(tree, word, relation)
    lemmas, forms = ([_spelled(tree, each, by) for each in markers] for by in ("lemma", "form"))
    named = {
        "plain": "",
        "first lemma": "".join(lemmas[:1]),
        "first form": "".join(forms[:1]),
        "last lemma": "".join(lemmas[-1:]),
        "last form": "".join(forms[-1:]),
        "all lemmas": "_".join(lemmas),
        "all forms": "_".join(forms),
    }
    labels = {name: _extended(relation, marker) for name, marker in named.items()}
    case = _case(tree.words[word - 1])
    return labels | {f"{name}, case": _extended(label, case) for name, label in labels.items()}


def marker_clues(tree: Tree, word: int, relation: str) -> tuple[object, ...]:
    """What decides between the spellings, from general to specific."""
    markers = _markers(tree, word, relation)
    kinds = tuple(tree.words[each - 1].deprel for each in markers)
    forms = tuple(_spelled(tree, each, "form") for each in markers)
    case = _case(tree.words[word - 1])
    return main_type(relation), min(len(markers), 2), (relation, kinds), forms, case


def _markers(tree: Tree, word: int, relation: str) -> list[int]:
    """In “A, B and C”, the conjunction before C marks B as well."""

    def attached(head: int, *relations: str) -> list[int]:
        return [n for n in tree.children(head) if tree.words[n - 1].deprel in relations]

    if main_type(relation) != "conj":
        adverbs = (n for n in attached(word, "advmod") if "PronType=Int" in tree.words[n - 1].feats)
        return attached(word, "case", "mark") or list(adverbs)  # as “when” in `advcl:when`
    siblings = attached(tree.words[word - 1].head_id or 0, relation)
    nearest_first = [word, *(n for n in siblings if n > word), *reversed(siblings)]
    return next(filter(None, (attached(each, "cc") for each in nearest_first)), [])


def _spelled(tree: Tree, marker: int, column: str) -> str:
    """A fixed expression is one marker, as in `because_of`."""
    fixed = (n for n in tree.children(marker) if tree.words[n - 1].deprel == "fixed")
    words = (tree.words[n - 1] for n in (marker, *fixed))
    cells = (each.form if column == "form" or each.lemma == BLANK else each.lemma for each in words)
    return "_".join(cells).lower()


def _extended(label: str, marker: str) -> str:
    """UD's labels hold only letters, so a marker such as `/` is left out."""
    return f"{label}:{marker}" if all(map(str.isalpha, marker.split("_"))) else label


def _case(word: Token) -> str:
    return f"|{word.feats}".partition("|Case=")[2].partition("|")[0].lower()

"""The state machine's sentences, as CoNLL-U text. In each, every word depends on the first."""

RELATIONS = ("obl", "obj", "nmod")
COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


def flat(*forms):
    rows = [dict.fromkeys(COLUMNS, "_") | {"form": form, "upos": "NOUN"} for form in forms]
    return completed(written([row | {"id": str(n)} for n, row in enumerate(rows, 1)]))


def rows_of(tree):
    lines = [line for line in tree.splitlines() if line[:1].isdigit()]
    return [dict(zip(COLUMNS, line.split("\t"), strict=True)) for line in lines]


def written(rows, comments_from=""):
    comments = [line for line in comments_from.splitlines() if line.startswith("#")]
    return "\n".join([*comments, *("\t".join(row.values()) for row in rows)]) + "\n\n"


def words_of(tree):
    return " ".join(row["form"] for row in rows_of(tree))


def column(tree, name):
    return [row[name] for row in rows_of(tree)]


def with_cell(tree, index, name, value):
    rows = rows_of(tree)
    rows[index][name] = value
    return written(rows, tree)


def completed(tree):
    """With every word attached, as a person would leave it after a split or a merge."""
    first, *others = rows_of(tree)
    first |= {"head": "0", "deprel": "root"}
    for row in others:
        row |= {"head": "1", "deprel": row["deprel"] if row["deprel"] in RELATIONS else "obl"}
    return written([first, *others], tree)


def changed(tree, edit):
    """The whole tree after the edit of this number. Edit 0 changes no cell."""
    tree = completed(tree)
    size = len(rows_of(tree))
    if edit == 0:
        return tree
    if edit <= 6 and size > 1:
        return with_cell(tree, 1 + edit // 4 % (size - 1), "deprel", RELATIONS[edit % 3])
    return with_cell(tree, edit % size, "lemma", f"lemma{edit}")


def without_comments(tree):
    return written(rows_of(tree))


def sentences_in(text):
    return [f"{block}\n\n" for block in text.split("\n\n") if block]

"""Random sentences for property tests."""

from hypothesis import strategies as st

from annotator.nlp.treebank.tree import Token, Tree

_CHARACTERS = st.characters(exclude_characters="\t\n\r\0", exclude_categories=["Cs"])
cells = st.text(_CHARACTERS, min_size=1, max_size=6).filter(lambda cell: cell == cell.strip(" "))


@st.composite
def sentences(draw, min_words=1):
    """A whole tree with mirrored DEPS, some multiword tokens and some empty nodes."""
    count = draw(st.integers(min_words, 8))
    order = draw(st.permutations(range(1, count + 1)))
    heads = {word: draw(st.sampled_from(order[:at])) if at else 0 for at, word in enumerate(order)}
    tokens, covered = [], 0
    for word in range(1, count + 1):
        if covered < word < count and draw(st.booleans()):
            covered = word + 1
            tokens.append(Token(f"{word}-{covered}", draw(cells)))
        head, deprel = heads[word], "dep" if heads[word] else "root"
        given = {name: draw(cells) for name in ("form", "lemma", "xpos", "misc")}
        tokens.append(
            Token(str(word), head=str(head), deprel=deprel, deps=f"{head}:{deprel}", **given)
        )
        if covered <= word and draw(st.integers(0, 4)) == 0:
            tokens.append(Token(f"{word}.1", draw(cells), deps=f"{word}:orphan"))
    comments = draw(st.lists(cells.map(lambda cell: f"# {cell}"), max_size=2))
    return Tree(tuple(tokens), tuple(comments))

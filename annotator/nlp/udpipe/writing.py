"""Writes sentences in each of UDPipe's output formats."""

from collections.abc import Iterable, Iterator

from annotator.nlp.rawtext.spacing import spelled_out
from annotator.nlp.treebank.tree import Tree, comment_key
from annotator.nlp.treebank.writing import write_sentence
from annotator.nlp.udpipe.request import Format


def write_output(trees: Iterable[Tree], output: Format) -> str:
    return "".join(_pieces(trees, output))


def _pieces(trees: Iterable[Tree], output: Format) -> Iterator[str]:
    for number, tree in enumerate(trees):
        if number and "paragraphs" in output.options and _opens_paragraph(tree):
            yield "\n"
        if output.name == "conllu":
            yield write_sentence(tree)
        elif output.name == "horizontal":
            yield " ".join(word.form.replace(" ", "\xa0") for word in tree.words) + "\n"
        elif output.name == "vertical":
            yield "".join(f"{word.form}\n" for word in tree.words) + "\n"
        elif "normalized_spaces" in output.options:
            yield tree.text + "\n"
        else:
            yield from map(spelled_out, tree.surface_tokens)


def _opens_paragraph(tree: Tree) -> bool:
    return any(comment_key(line).startswith(("newpar", "newdoc")) for line in tree.comments)

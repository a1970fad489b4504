"""The names and the comments that UD expects of a treebank's files."""

import re
import unicodedata
from dataclasses import replace

from annotator.nlp.treebank.languages import ud_language
from annotator.nlp.treebank.tree import Tree


def short_name(title: str) -> str:
    """UD names a treebank with English letters alone."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    words = re.findall("[A-Za-z]+", plain)
    return "".join(word[0].upper() + word[1:] for word in words)[:30] or "Treebank"


def folder_name(language: str, treebank: str) -> str:
    known = ud_language(language)
    return f"UD_{known.name if known else _safe(language)}-{treebank}"


def data_file_name(language: str, treebank: str, split: str) -> str:
    known = ud_language(language)
    return f"{known.code if known else _safe(language)}_{treebank.lower()}-ud-{split}.conllu"


def _safe(name: str) -> str:
    return re.sub(r"\W+", "_", name)


class Namer:
    """Gives each sentence a `text`, and a `sent_id` that no other in the release has."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def complete(self, tree: Tree, fallback_id: str) -> Tree:
        own = tree.comment("sent_id")
        name = own or fallback_id
        while name in self._used:
            name = f"{name}-{fallback_id}"
        self._used.add(name)
        if name != own:
            tree = tree.without_comment("sent_id").with_sent_id(name)
        if not tree.comment("text"):
            tree = tree.without_comment("text")
            tree = replace(tree, comments=(*tree.comments, f"# text = {tree.text}"))
        return tree


def opening_document(tree: Tree, name: str) -> Tree:
    """Adds `# newdoc` where a document's own first sentence went to another file."""
    if any(line.startswith("# newdoc") for line in tree.comments):
        return tree
    return replace(tree, comments=(f"# newdoc id = {'_'.join(name.split())}", *tree.comments))


def declaring_entities(tree: Tree, declaration: str) -> Tree:
    """Adds `# global.Entity`, without which a file's coreference marks cannot be read."""
    if tree.comment("global.Entity") is not None:
        return tree
    place = int(tree.comments[0].startswith("# newdoc"))
    line = f"# global.Entity = {declaration}"
    return replace(tree, comments=(*tree.comments[:place], line, *tree.comments[place:]))

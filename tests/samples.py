"""A short way to write sentences in tests."""

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.treebank.writing import write_sentence


def tree(words, *comments):
    """Build a sentence from `form/UPOS/head/relation` items; trailing parts may be left out."""
    tokens = []
    for number, item in enumerate(words.split(), start=1):
        form, upos, head, deprel = [*item.split("/"), "_", "_", "_"][:4]
        tokens.append(Token(str(number), form, upos=upos, head=head, deprel=deprel))
    return Tree(tuple(tokens), comments)


def conllu(*sentences):
    return "".join(write_sentence(sentence) for sentence in sentences)


def edited(text, word_id, **cells):
    """A sentence's CoNLL-U with some cells of one word changed."""
    sentence = read_sentence(text)
    return write_sentence(sentence.with_words([sentence.words[word_id - 1]._replace(**cells)]))


def numbered(count, start=0, annotated=True):
    """Small sentences that all differ."""
    trees = [
        tree(f"Article/NOUN/3/nsubj {number}/NUM/1/nummod applies/VERB/0/root")
        for number in range(start, start + count)
    ]
    return trees if annotated else blanked(trees)


def blanked(sentences):
    return [sentence.without_annotation() for sentence in sentences]

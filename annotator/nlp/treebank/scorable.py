"""Refuses a file whose trees cannot be scored, as the official scorer does."""

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scoring import Scheme
from annotator.nlp.treebank.structure import blocking, find_problems, is_whole_tree


def check_trees(text: RunningText, scheme: Scheme) -> None:
    for sentence in text.sentences:
        problems = find_problems(sentence, several_roots=scheme == "conllx")
        for problem in blocking(problems, approving=True):
            line = sentence.line_of(problem.word)
            cure = "Only whole trees can be scored."
            if is_whole_tree(sentence, several_roots=True):
                cure = "The scheme conllx allows several."
            raise InputError(f"{text.name}:{line}: {problem.message} {cure}")

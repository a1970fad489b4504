"""Asks another service, in UDPipe's protocol, to parse sentences whose words are given."""

import json
import time
from collections.abc import Sequence

import urllib3

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import ANNOTATION_FIELDS, Token, Tree
from annotator.nlp.treebank.writing import write_treebank

SECONDS = 30  # for a whole answer
_LARGEST_ANSWER = 20 * 2**20


def parse_remotely(
    url: str, model: str, trees: Sequence[Tree], *, several_roots: bool
) -> list[Tree | None]:
    """Each sentence with the service's annotation, or None if it sent other words or no tree.

    Only the words are sent: no comments, and no annotation. InputError says why a call failed.
    """
    words = [Tree(tuple(Token(t.id, t.form) for t in _surface(tree))) for tree in trees]
    form = {"data": "".join(write_treebank(words)), "input": "conllu", "tagger": "", "parser": ""}
    answer = _post(f"{url.rstrip('/')}/process", form | ({"model": model} if model else {}))
    try:
        result = json.loads(answer)["result"]
        parsed = read_text(result, "its answer", CONLLU)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("Its answer is not in UDPipe's format. Check the address.") from None
    if len(parsed) != len(trees):
        raise InputError(f"It was sent {len(trees)} sentences, and answered with {len(parsed)}.")
    return [_checked(*pair, several_roots) for pair in zip(words, parsed, strict=True)]


def _surface(tree: Tree) -> list[Token]:
    return [token for token in tree.tokens if not token.is_empty_node]


def _checked(asked: Tree, parsed: Tree, several_roots: bool) -> Tree | None:
    if [word.form for word in parsed.words] != [word.form for word in asked.words]:
        return None
    annotated = asked.with_words(
        word._replace(**{field: getattr(other, field) for field in ANNOTATION_FIELDS})
        for word, other in zip(asked.words, parsed.words, strict=True)
    )
    problems = find_problems(annotated, several_roots=several_roots)
    return None if blocking(problems, approving=True) else annotated


def _post(url: str, form: dict[str, str]) -> bytes:
    """It follows no redirect, which could lead to a host that is not allowed."""
    deadline = time.monotonic() + SECONDS
    try:
        with urllib3.PoolManager(retries=False, timeout=SECONDS) as connections:
            response = connections.request(
                "POST", url, fields=form, redirect=False, preload_content=False
            )
            if response.status != 200:
                raise InputError(f"It answered with error {response.status}. Check the address.")
            answer = bytearray()
            while chunk := response.read1(2**16):
                answer += chunk
                if len(answer) > _LARGEST_ANSWER or time.monotonic() > deadline:
                    raise InputError("Its answer is too long, or too slow.")
            return bytes(answer)
    except urllib3.exceptions.HTTPError:
        raise InputError(f"It cannot be reached, or took over {SECONDS} seconds.") from None

"""Turns a request's references to lexicons, such as `X [lemma=lex.noun]`, into lookups."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from annotator.nlp.search.clauses import Dotted, Misplaced
from annotator.nlp.search.lexicon import Lexicon
from annotator.nlp.search.request import (
    Block,
    Clause,
    Comparison,
    Condition,
    Feature,
    FieldTest,
    Lookup,
    Node,
    Request,
    Term,
    Test,
)

Lexicons = Mapping[str, Lexicon]
_Reference = tuple[Feature, str, Term | str]  # a lexicon's field, an operator, and the other side


def with_lookups(request: Request, lexicons: Lexicons) -> Request:
    """As in Grew, a `with` or `without` block sees only the entries that the pattern has left."""
    if not lexicons:
        return request
    pattern, narrowed = _separated(request.pattern, lexicons, {})
    filters = [(_separated(block, lexicons, narrowed)[0], kept) for block, kept in request.filters]
    return replace(request, pattern=pattern, filters=tuple(filters))


def need_field(field: Feature, lexicons: Lexicons) -> None:
    if field.name not in (known := lexicons[field.owner].fields):
        cause = f"the lexicon {field.owner} has no field {field.name}; it has {', '.join(known)}"
        raise Misplaced(field.owner, cause)


def _separated(
    block: Block, lexicons: Lexicons, outer: Mapping[str, list[FieldTest]]
) -> tuple[Block, dict[str, list[FieldTest]]]:
    clauses: list[Clause] = []
    references: list[_Reference] = []
    for clause in block.clauses:
        if isinstance(clause, Node):
            clauses.append(_without_references(clause, lexicons, references))
        elif found := list(_references_in(clause, lexicons)):
            references += found
        else:
            clauses.append(clause)
    tests: dict[str, list[FieldTest]] = defaultdict(list)
    for field, operator, other in references:
        need_field(field, lexicons)
        if operator not in ("=", "<>") or not _is_comparable(other, lexicons):
            raise Misplaced(field.owner, "compare a lexicon's field with a feature, by = or <>")
        tests[field.owner].append(FieldTest(field.name, operator == "=", other))
    clauses += [Lookup(lexicons[name], (*outer.get(name, ()), *tests[name])) for name in tests]
    return Block(tuple(clauses)), tests


def _references_in(clause: Clause, lexicons: Lexicons) -> Iterator[_Reference]:
    if isinstance(clause, Comparison):
        for one, other in ((clause.left, clause.right), (clause.right, clause.left)):
            if isinstance(one, Feature) and one.owner in lexicons:
                yield one, clause.operator, other
    elif isinstance(clause, Condition) and isinstance(field := clause.term, Feature):
        choices = clause.test.choices
        if field.owner in lexicons:
            if len(choices) != 1 or not isinstance(choices[0], str):
                raise Misplaced(field.owner, "compare a lexicon's field with one plain value")
            yield field, clause.test.operator, choices[0]


def _without_references(node: Node, lexicons: Lexicons, references: list[_Reference]) -> Node:
    fields = {
        test: field
        for tests in node.alternatives
        for test in tests
        if (field := _field_in(test, lexicons))
    }
    for test, field in fields.items():
        if len(test.choices) > 1 or not all(test in tests for tests in node.alternatives):
            raise Misplaced(field.owner, "a lexicon's field cannot be one of several choices")
        references.append((field, test.operator, Feature(node.name, test.feature)))
    kept = (tuple(test for test in tests if test not in fields) for tests in node.alternatives)
    return Node(node.name, tuple(kept))


def _field_in(test: Test, lexicons: Lexicons) -> Feature | None:
    fields = (each.feature for each in test.choices if isinstance(each, Dotted))
    return next((field for field in fields if field.owner in lexicons), None)


def _is_comparable(term: Term | str, lexicons: Lexicons) -> bool:
    return isinstance(term, str) or (isinstance(term, Feature) and term.owner not in lexicons)

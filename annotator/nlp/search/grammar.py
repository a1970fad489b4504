"""The part of Grew's syntax that Treemend reads, and what to say of the rest."""

from functools import cache

from lark import Lark

_GRAMMAR = r"""
request: _item*
rules: (named_rule | bare_rule)*
named_rule: "rule" BARE "{" _item* commands "}"
bare_rule: _item+ commands
_item: pattern | required | forbidden | whole_graph
pattern: "pattern" block
required: "with" block
forbidden: "without" block
whole_graph: "global" "{" ((shape | metadata) ";"*)* "}"
shape: SHAPE
metadata: (NAME | STRING) OPERATOR choices

block: "{" (_clause ";"*)* "}"
_clause: node | edge | path | placement | condition | comparison | has | lacks
node: NAME tests ("|" tests)*
tests: "[" (_test ("," _test)* ","?)? "]"
_test: present | absent | valued
present: NAME | NAME OPERATOR STAR
absent: "!" NAME
valued: NAME OPERATOR choices
choices: _value ("|" _value)*
_value: BARE | STRING | OCAML_REGEX | REGEX

edge: NAME ":" _end arrow _end -> named_edge
    | _end arrow _end
_end: NAME | STAR
arrow: "->" | "-[" _label "]->"
_label: labels | other_labels | label_test ("," label_test)*
labels: choices
other_labels: "^" choices
label_test: BARE OPERATOR choices -> valued
    | BARE OPERATOR STAR -> present
    | "!" BARE -> absent
path: NAME "->>" NAME
placement: NAME (OPERATOR | PLACE) NAME
condition: _term OPERATOR choices
comparison: _term OPERATOR _term
has: feature | _term OPERATOR STAR
lacks: "!" feature
_term: feature | distance
feature: FEATURE
distance: DISTANCE "(" NAME "," NAME ")"

commands: "commands" "{" (_command ";"*)* "}"
_command: assign | del_feat | add_edge | del_edge | shift
assign: feature OPERATOR _part ("+" _part)*
_part: BARE | STRING | copy
copy: feature ("[" [INTEGER] ":" [INTEGER] "]")?
del_feat: "del_feat" feature
add_edge: "add_edge" edge
del_edge: "del_edge" (NAME | edge)
shift: SHIFT NAME shift_arrow NAME
shift_arrow: "==>" | "=[" _label "]=>"

key: first_present | word_order | relation | distance | block
first_present: feature ("/" NAME)*
word_order: NAME ("#" NAME)+
relation: NAME DIRECTION NAME

NAME: /[^\W\d]\w*\$?/
BARE: /-?\w[\w:@.'-]*/
FEATURE.2: /[^\W\d]\w*\$?\.\w+/
DISTANCE.3: /(length|delta)(?=\s*\()/
SHAPE.3: /is_\w+/
SHIFT.3: /shift(_in|_out)?\b/
STRING: /"(\\.|[^"\\\n])*"/
OCAML_REGEX.3: /re"(\\.|[^"\\\n])*"/
REGEX: /\/(\\.|[^\/\\\n])*\/[a-z]*/
PLACE.2: "<<" | ">>" | "><"
OPERATOR: "<>" | "<=" | ">=" | "=" | "<" | ">"
DIRECTION: "<->" | "->"
INTEGER: /-?[0-9]{1,6}/
STAR: "*"
%ignore /\s+/
%ignore /%[^\n]*/
"""

TERMINALS = {
    "NAME": "a name",
    "BARE": "a value",
    "FEATURE": "a feature such as X.lemma",
    "DISTANCE": "length(X,Y)",
    "SHAPE": "is_projective",
    "SHIFT": "shift",
    "STRING": 'a "quoted" value',
    "OCAML_REGEX": "a regular expression",
    "REGEX": "a regular expression",
    "PLACE": "<<",
    "OPERATOR": "= or <>",
    "DIRECTION": "->",
    "INTEGER": "a number",
    "$END": "the end",
}

_WORDS_STAY = "rules change annotation; add, delete and move words in the editor"
_IN_ORDER = "rules run once each, in the order in which they stand"
UNSUPPORTED = {
    "add_node": _WORDS_STAY,
    "del_node": _WORDS_STAY,
    "unorder": _WORDS_STAY,
    "insert": _WORDS_STAY,
    "append_feats": "copy each feature, as in X.Case = Y.Case",
    "prepend_feats": "copy each feature, as in X.Case = Y.Case",
    "concat_feats": "copy each feature, as in X.Case = Y.Case",
    "strat": _IN_ORDER,
    "package": _IN_ORDER,
    "import": "put the rules in one file",
    "include": "put the rules in one file",
    "#BEGIN": "instead of a lexicon, list the values, as in lemma = a|b",
    "(": "instead of a lexicon, list the values, as in lemma = a|b",
    "[gap": "cluster by the value itself",
}


@cache
def grammar() -> Lark:
    starts = ["request", "rules", "key"]
    return Lark(_GRAMMAR, parser="lalr", start=starts, propagate_positions=True)

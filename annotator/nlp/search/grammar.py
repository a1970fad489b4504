"""Grew's syntax for requests, rules, strategies and clustering keys, as a Lark grammar."""

from functools import cache

from lark import Lark

_GRAMMAR = r"""
request: _item*
_item: pattern | required | forbidden | whole_graph
pattern: "pattern" block
required: "with" block
forbidden: "without" block
whole_graph: "global" "{" ((shape | metadata | no_metadata) ";"*)* "}"
shape: SHAPE
metadata: (NAME | STRING) OPERATOR (choices | STAR)
no_metadata: "!" (NAME | STRING)

block: "{" (_clause ";"*)* "}"
_clause: node | edge | path | placement | condition | comparison | has | lacks
node: NAME tests ("|" tests)*
tests: "[" (_test ("," _test)* ","?)? "]"
_test: present | absent | valued | otherwise
present: NAME | NAME OPERATOR STAR
absent: "!" NAME
valued: NAME OPERATOR choices
otherwise: valued "/" valued
choices: _value ("|" _value)*
_value: BARE | STRING | OCAML_REGEX | REGEX

edge: NAME ":" _end arrow _end -> named_edge
    | _end arrow _end
_end: NAME | STAR
arrow: "->" | "-[" _label "]->"
_label: labels | other_labels | label_test ("," label_test)*
labels: label_choices
other_labels: "^" label_choices
label_test: LABEL OPERATOR label_choices -> valued
    | LABEL OPERATOR STAR -> present
    | "!" LABEL -> absent
label_choices: _label_value ("|" _label_value)* -> choices
_label_value: LABEL | STRING | OCAML_REGEX | REGEX
path: NAME "->>" NAME
placement: NAME (OPERATOR | PLACE) NAME
condition: _term OPERATOR choices
comparison: _term OPERATOR _term
has: feature | _term OPERATOR STAR
lacks: "!" feature
_term: feature | first_present | distance | size
feature: FEATURE
first_present: feature ("/" NAME)+
distance: DISTANCE "(" NAME "," NAME ")"
size: SIZE "(" NAME ")"

rules: (_declaration | bare_rule)*
_declaration: named_rule | package | strat | imported | included
named_rule: "rule" BARE lexicon_files? "{" _item* commands "}" LEXICON*
bare_rule: _item+ commands
lexicon_files: "(" NAME "from" STRING ("," NAME "from" STRING)* ","? ")"
package: "package" BARE "{" _declaration* "}"
imported: "import" STRING
included: "include" STRING
strat: "strat" BARE "{" strategy "}"
strategy: BARE -> reference
    | BARE "(" (strategy ("," strategy)* ","?)? ")" -> operation

commands: "commands" "{" (_command ";"*)* "}"
_command: assign | del_feat | add_edge | del_edge | shift | copy_feats
    | add_node | del_node | unorder | insert
assign: feature OPERATOR _part ("+" _part)*
_part: BARE | STRING | copy
copy: feature ("[" [INTEGER] ":" [INTEGER] "]")?
del_feat: "del_feat" feature
add_edge: "add_edge" edge
del_edge: "del_edge" (NAME | edge)
shift: SHIFT NAME shift_arrow NAME
shift_arrow: "==>" | "=[" _label "]=>"
copy_feats: COPY_FEATS [STRING] NAME shift_arrow NAME
add_node: "add_node" NAME [SIDE NAME]
del_node: "del_node" NAME
unorder: "unorder" NAME
insert: "insert" NAME SIDE NAME

key: _term | word_order | relation | intervals | keys | block
keys: "(" key ("," key)* ")"
intervals: feature "[" valued ("," valued)* "]"
word_order: NAME ("#" NAME)+
relation: NAME DIRECTION NAME

NAME: /[^\W\d]\w*\$?/
BARE: /-?\w[\w:@.'-]*/
LABEL: /-?\w[\w:@.'$\/-]*/
FEATURE.2: /[^\W\d]\w*\$?\.\w+/
DISTANCE.3: /(length|delta)(?=\s*\()/
SIZE.3: /(height|(proj|cont_proj|constituent)_size)(?=\s*\()/
SHAPE.3: /is_\w+/
SHIFT.3: /shift(_in|_out)?\b/
COPY_FEATS.3: /(ap|pre)pend_feats\b/
LEXICON: /#BEGIN[ \t]*\w+[ \t]*\n(?:(?![ \t]*#END)[^\n]*\n)*[ \t]*#END/
STRING: /"(\\.|[^"\\\n])*"/
OCAML_REGEX.3: /re"(\\.|[^"\\\n])*"/
REGEX: /\/(\\.|[^\/\\\n])*\/[a-z]*/
PLACE.2: "<<" | ">>" | "><"
SIDE: ":<" | ":>"
OPERATOR: "<>" | "<=" | ">=" | "=" | "<" | ">" | "≤" | "≥"
DIRECTION: "<->" | "->"
INTEGER: /-?[0-9]{1,6}/
STAR: "*"
%ignore /\s+/
%ignore /%[^\n]*/
"""

# What error messages call the terminals that are not a fixed word.
TERMINALS = {
    "NAME": "a name",
    "BARE": "a value",
    "LABEL": "a label",
    "FEATURE": "a feature such as X.lemma",
    "DISTANCE": "length(X,Y)",
    "SIZE": "height(X)",
    "SHAPE": "is_projective",
    "SHIFT": "shift",
    "COPY_FEATS": "append_feats",
    "LEXICON": "a lexicon",
    "STRING": 'a "quoted" value',
    "OCAML_REGEX": "a regular expression",
    "REGEX": "a regular expression",
    "PLACE": "<<",
    "SIDE": ":< or :>",
    "OPERATOR": "= or <>",
    "DIRECTION": "->",
    "INTEGER": "a number",
    "$END": "the end",
}


@cache
def grammar() -> Lark:
    starts = ["request", "rules", "key", "strategy"]
    return Lark(_GRAMMAR, parser="lalr", start=starts, propagate_positions=True)

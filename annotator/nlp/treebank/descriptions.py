"""A few words on each of UD's universal tags and relations, for people choosing among them."""

_TAGS = {
    "ADJ": "adjective",
    "ADP": "preposition or postposition",
    "ADV": "adverb",
    "AUX": "auxiliary or copula",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "common noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunction",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "other",
}
_RELATIONS = {
    "acl": "clause that modifies a noun",
    "advcl": "adverbial clause",
    "advmod": "adverbial modifier",
    "amod": "adjective that modifies a noun",
    "appos": "apposition",
    "aux": "auxiliary",
    "case": "adposition or case marker",
    "cc": "coordinating conjunction",
    "ccomp": "complement clause with a subject of its own",
    "clf": "classifier",
    "compound": "part of a compound",
    "conj": "later conjunct, attached to the first",
    "cop": "copula",
    "csubj": "clause as subject",
    "dep": "no more precise relation fits",
    "det": "determiner",
    "discourse": "interjection or filler",
    "dislocated": "fronted or postposed phrase",
    "expl": "expletive or inherent reflexive",
    "fixed": "part of a fixed expression",
    "flat": "part of a name or other headless phrase",
    "goeswith": "part of a wrongly split word",
    "iobj": "indirect object",
    "list": "later item of a list",
    "mark": "subordinating marker",
    "nmod": "nominal that modifies a noun",
    "nsubj": "nominal subject",
    "nummod": "number that counts a noun",
    "obj": "direct object",
    "obl": "oblique nominal",
    "orphan": "dependent of an elided word",
    "parataxis": "clause set beside another",
    "punct": "punctuation",
    "reparandum": "words that the speaker replaced",
    "root": "head of the sentence",
    "vocative": "person addressed",
    "xcomp": "complement whose subject is controlled",
}


def describe_ud_label(column: str, value: str) -> str:
    """A subtype such as `nsubj:pass` gets its universal relation's description."""
    if column == "deprel":
        return _RELATIONS.get(value.partition(":")[0], "")
    return _TAGS.get(value, "") if column == "upos" else ""

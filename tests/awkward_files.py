"""Small files of the kinds that break treebank tools. Cells are written apart with `→`."""


def tabs(text):
    return text.lstrip("\n").replace("→", "\t")


CLEAN = tabs("""
# sent_id = one
# text = Le café ferme.
1→Le→le→DET→_→Definite=Def|PronType=Art→2→det→_→_
2→café→café→NOUN→_→Gender=Masc→3→nsubj→_→_
3→ferme→fermer→VERB→_→VerbForm=Fin→0→root→_→SpaceAfter=No
4→.→.→PUNCT→_→_→3→punct→_→_

# sent_id = two
# text = Va au port
1→Va→aller→VERB→_→VerbForm=Fin→0→root→_→_
2-3→au→_→_→_→_→_→_→_→_
2→à→à→ADP→_→_→4→case→_→_
3→le→le→DET→_→Definite=Def|PronType=Art→4→det→_→_
4→port→port→NOUN→_→Gender=Masc→1→obl→_→_

""")

AS_CLEAN = {
    "windows": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "macintosh": CLEAN.replace("\n", "\r").encode(),
    "converted twice": CLEAN.replace("\n", "\r\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "no last newline": CLEAN.rstrip("\n").encode(),
    "blank lines": ("\n" + CLEAN.replace("\n\n", "\n\n \n\t\t\t\n\n")).encode(),
    "spaces for tabs": CLEAN.replace("2\tcafé\tcafé\t", "2   café café  ").encode(),
    "saved by a spreadsheet": "".join(
        line + "\t" * (11 - line.count("\t")) + "\n" for line in CLEAN.splitlines()
    ).encode(),
    "empty cells": CLEAN.replace("\tPUNCT\t_\t_", "\tPUNCT\t\t").encode(),
}

# In each, the first sentence's first word has the relation `det`.
KEPT = {
    "free comments": "# newdoc\n#seen\n# note = a\n# note = b\n#\n# empty =\n" + CLEAN,
    "repeated sent_id": CLEAN.replace("= two", "= one"),
    "repeated feature": CLEAN.replace("Gender=Masc", "Gender=Masc|Gender=Fem"),
    "odd characters": CLEAN.replace("port", "1 000\u2028=#\x85").replace(
        "SpaceAfter=No", "A=b=c|D"
    ),
    "enhanced": tabs("""
0.1→_→_→PRON→_→_→_→_→2:nmod→_
1→The→the→DET→_→_→2→det→_→_
2→end→end→NOUN→_→_→0→root→0:root→_
2.1→came→come→VERB→_→_→_→_→2:acl→CopyOf=-1

"""),
    "plus": tabs("""
# global.columns = ID FORM UPOS HEAD DEPREL LAW:ROLE MISC
# sent_id = p
1→The→DET→2→det→*→_
2→buyer→NOUN→0→root→debtor→_

"""),
    "plus with FORM first": tabs("""
# global.columns = FORM ID HEAD DEPREL
#→1→2→det
sign→2→0→root

"""),
    "conllx": tabs("""
1→Ta→ta→P→Pd→m|s→2→det→2→det
2→sod→sod→N→Nc→m|s|n→0→Sb→0→Sb
3→!→!→Z→Z→_→0→AuxK→0→AuxK

"""),
    "conllx in eight columns": tabs("""
1→Ta→ta→P→Pd→m|s→2→det
2→sod→sod→N→Nc→m|s|n→0→Sb

"""),
}

"""A few short rulings in Italian, around the examples in Canzonetti's paper on extraction."""

from dataclasses import replace

from annotator.nlp.treebank.tree import Token, Tree

_CONTRACTIONS = {"del": "di il", "degli": "di gli", "al": "a il", "dell'": "di l'"}


def tagged(words, *comments):
    """From `form/UPOS/lemma` items. A contraction becomes a multiword token, as in UD."""
    tokens, count = [], 0
    items = words.split()
    for item, following in zip(items, [*items[1:], ""], strict=True):
        form, upos, lemma = [*item.split("/"), "_", "_"][:3]
        misc = "SpaceAfter=No" if form.endswith("'") or following in (".", ",") else "_"
        if form in _CONTRACTIONS:
            preposition, article = _CONTRACTIONS[form].split()
            tokens.append(Token(f"{count + 1}-{count + 2}", form, misc=misc))
            tokens.append(Token(str(count + 1), preposition, upos="ADP"))
            tokens.append(Token(str(count + 2), article, upos="DET"))
            count += 2
        else:
            count += 1
            tokens.append(Token(str(count), form, lemma, upos, misc=misc))
    return Tree(tuple(tokens), comments)


OFFENCES = [
    "Contesta/VERB maggiori/ADJ compensi/NOUN erogati/VERB a/ADP danno/NOUN del Consiglio/PROPN "
    "comunale/ADJ .",
    "Risultano/VERB maggiori/ADJ emolumenti/NOUN erogati/VERB per/ADP i/DET lavori/NOUN di/ADP "
    "pulizia/NOUN degli Uffici/NOUN del Consiglio/PROPN Regionale/ADJ .",
    "Maggiori/ADJ compensi/NOUN corrisposti/VERB causano/VERB danno/NOUN erariale/ADJ .",
    "Vi/PRON sono/VERB maggiori/ADJ interessi/NOUN erogati/VERB/erogare a/ADP danno/NOUN dell' "
    "ente/NOUN .",
]
_ROUTINE = [
    "La/DET Corte/PROPN apre/VERB la/DET udienza/NOUN .",
    "Il/DET giudice/NOUN legge/VERB la/DET sentenza/NOUN .",
]


def rulings():
    """Each has three sentences, and names the offence in the second."""
    sentences = []
    for number, offence in enumerate(OFFENCES, start=1):
        for place, words in enumerate([_ROUTINE[0], offence, _ROUTINE[1]], start=1):
            sentences.append(tagged(words, f"# sent_id = r{number}-{place}"))
        start = (f"# newdoc id = ruling-{number}", *sentences[-3].comments)
        sentences[-3] = replace(sentences[-3], comments=start)
    return sentences

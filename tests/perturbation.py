"""Seeded random treebanks, and a parser's kinds of mistake in them."""

from dataclasses import replace

from annotator.nlp.treebank.tree import Token, Tree

CHOICES = {
    "lemma": ["a", "b", "_"],
    "upos": ["NOUN", "VERB", "ADP", "PUNCT"],
    "xpos": ["S", "V"],
    "feats": ["_", "Number=Sing", "Case=Nom|Number=Sing", "Clitic=Yes|Number=Sing"],
    "deprel": ["nsubj", "nsubj:pass", "obj", "case", "det", "det:poss", "punct", "odd"],
}


def random_text(random, length=120):
    return "".join(random.choice("abAè") for _ in range(length))


def random_parse(random, text):
    """Any sentences, tokens, multiword tokens and trees that spell the text."""
    return [_sentence(random, piece) for piece in _cut(random, text, 14)]


def with_mistakes(random, sentences, rate=0.15):
    """The same words, with some cells and some heads changed."""
    return [_mistaken(random, sentence, rate) for sentence in sentences]


def retokenised(random, sentences, rate=0.3):
    """Some sentences parsed at random over other tokens, and the rest kept."""
    result = []
    for sentence in sentences:
        text = "".join(token.form for token in sentence.surface_tokens).replace(" ", "")
        result += random_parse(random, text) if random.random() < rate else [sentence]
    return result


def _cut(random, text, longest):
    while text:
        size = random.randint(1, longest)
        yield text[:size]
        text = text[size:]


def _sentence(random, text):
    tokens, count = [], 0
    for form in _cut(random, text, 3):
        forms = [form]
        if random.random() < 0.3:
            forms = [random.choice(["a", "B", "ab"]) for _ in range(random.randint(2, 3))]
            tokens.append(Token(f"{count + 1}-{count + len(forms)}", form))
        for word in forms:
            count += 1
            cells = {field: random.choice(values) for field, values in CHOICES.items()}
            tokens.append(Token(str(count), word, **cells))
    order = random.sample(range(1, count + 1), count)
    heads = {word: random.choice(order[:rank] or [0]) for rank, word in enumerate(order)}
    return Tree(tuple(t._replace(head=str(heads[int(t.id)])) if t.is_word else t for t in tokens))


def _mistaken(random, sentence, rate):
    heads = {word.id: word.head for word in sentence.words}
    words = []
    for word in sentence.words:
        if word.head != "0" and random.random() < rate:
            heads[word.id] = random.choice([h for h in heads if not _below(heads, h, word.id)])
        cells = {f: random.choice(v) for f, v in CHOICES.items() if random.random() < rate}
        words.append(word._replace(head=heads[word.id], deps="_", **cells))
    changed = sentence.with_words(words)
    return replace(changed, tokens=tuple(t for t in changed.tokens if not t.is_empty_node))


def _below(heads, word, ancestor):
    while word not in ("0", ancestor):
        word = heads[word]
    return word == ancestor

"""The matcher against every assignment of nodes, on random requests and random graphs.

Each clause is made as Grew text together with a plain function that says what it means.
"""

import re
from itertools import pairwise, permutations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.nlp.search import matching
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.graph import Graph as RuleGraph
from annotator.nlp.search.hits import hits_of
from annotator.nlp.search.index import Index
from annotator.nlp.search.syntax import read_request, read_rules
from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.treebank.writing import write_sentence

RELATIONS = ["nsubj", "nsubj:pass", "obj", "obj@x/m", "1=obj,rev=y"]
VALUES = {"form": ["a", "A", "ab"], "upos": ["N", "V"], "Case": ["Nom", "Acc"], "Note": ["x", "y"]}
LABELS = {
    "->": lambda label: not label.startswith("E:"),
    "-[nsubj]->": lambda label: label == "nsubj",
    "-[nsubj|obj]->": lambda label: label in ("nsubj", "obj"),
    "-[^obj]->": lambda label: label != "obj" and not label.startswith("E:"),
    "-[type=m]->": lambda label: label == "obj@x/m",
    "-[obj@x/m]->": lambda label: label == "obj@x/m",
    "-[1=obj, !rev]->": lambda label: label in ("obj", "obj@x/m"),
    "-[rev=*]->": lambda label: label == "1=obj,rev=y",
    '-[re"E.*j"]->': lambda label: label in ("E:nsubj", "E:obj"),
    "-[1=nsubj]->": lambda label: label in ("nsubj", "nsubj:pass"),
    "-[1=nsubj, !2]->": lambda label: label == "nsubj",
    '-[re".*s"]->': lambda label: label == "nsubj:pass",
    "-[E:obj]->": lambda label: label == "E:obj",
    "-[1=nsubj, enhanced=yes]->": lambda label: label.startswith("E:nsubj"),
}


class Graph:
    """Nodes by position, the anchor first. Heads may be missing, or form cycles."""

    def __init__(self, random):
        size = random.randint(1, 5)
        self.nodes, self.heads, self.edges, tokens = [{"form": "__0__"}], {}, [], []
        for id in range(1, size + 1):
            node = {
                k: random.choice(v)
                for k, v in VALUES.items()
                if k == "form" or random.random() < 0.7
            }
            self.nodes.append(node)
            cells = {"upos": node.get("upos", "_")}
            if random.random() < 0.9:
                self.heads[id] = random.randint(0, size)
                cells |= {"head": str(self.heads[id]), "deprel": random.choice(RELATIONS)}
                self.edges.append((self.heads[id], cells["deprel"], id))
            if random.random() < 0.4:
                head, relation = random.randint(0, size), random.choice(RELATIONS)
                cells["deps"] = f"{head}:{relation}"
                self.edges.append((head, f"E:{relation}", id))
            for name, column in (("Case", "feats"), ("Note", "misc")):
                cells[column] = f"{name}={node[name]}" if name in node else "_"
            if id < size and not tokens and random.random() < 0.3:
                tokens.append(Token(f"{id}-{id + 1}", "ab"))
            tokens.append(Token(str(id), node["form"], **cells))
        self.genre = random.choice(["law", "news", None])
        self.sentence = Tree(tuple(tokens), (f"# genre = {self.genre}",) if self.genre else ())

    def linked(self, source, arrow, target):
        return any(
            source in (start, None) and target in (end, None) and LABELS[arrow](label)
            for start, label, end in self.edges
        )

    def dominates(self, above, below):
        for _ in self.nodes:
            below = self.heads.get(below)
            if below == above:
                return True
        return False

    def subtree(self, top):
        return {top} | {node for node in self.heads if self.dominates(top, node)}

    @property
    def is_projective(self):
        spans = [sorted(arc) for arc in self.heads.items()]
        return not any(a < c < b < d for a, b in spans for c, d in spans)

    @property
    def is_cyclic(self):
        return any(self.dominates(node, node) for node in self.heads)

    @property
    def is_tree(self):
        return all(self.dominates(0, node) for node in range(1, len(self.nodes)))


def node_test(random):
    name = random.choice(list(VALUES))
    first, second = random.sample(VALUES[name], 2)
    text, holds = random.choice(
        [
            (f"{name}={first}", lambda value: value == first),
            (f"{name}={first}|{second}", lambda value: value in (first, second)),
            (f"{name}<>{first}", lambda value: value not in (None, first)),
            (name, lambda value: value is not None),
            (f"!{name}", lambda value: value is None),
            (f'{name}=re"{first}.?"', lambda value: re.fullmatch(f"{first}.?", value or "")),
            (f"{name}=/{first}/i", lambda value: (value or "").lower() == first.lower()),
        ]
    )
    if random.random() < 0.15:
        text = f"{name}={first}/form=a"
        return text, lambda node: node[name] == first if name in node else node["form"] == "a"
    return text, lambda node: holds(node.get(name))


def clause(random, names):
    x, y = random.choice(names), random.choice(names)
    if x == y and random.random() < 0.8:
        y = names[names.index(x) - 1]
    (one, first), (other, second) = node_test(random), node_test(random)
    arrow, f, n = random.choice(list(LABELS)), random.choice(list(VALUES)), random.randint(-2, 2)

    def values(g, m):
        return {g.nodes[m[x]].get(f), g.nodes[m[y]].get(f)}

    return random.choice(
        [
            (f"{x} [{one}]", lambda g, m: first(g.nodes[m[x]])),
            (f"{x} [{one}]|[{other}]", lambda g, m: first(g.nodes[m[x]]) or second(g.nodes[m[x]])),
            *[(f"{x} {arrow} {y}", lambda g, m: g.linked(m[x], arrow, m[y]))] * 3,
            (f"* {arrow} {y}", lambda g, m: g.linked(None, arrow, m[y])),
            (f"{x} {arrow} *", lambda g, m: g.linked(m[x], arrow, None)),
            ("meta.genre = law", lambda g, m: g.genre == "law"),
            ("meta.genre <> law", lambda g, m: g.genre == "news"),
            ("!meta.genre", lambda g, m: g.genre is None),
            ("global.is_not_projective", lambda g, m: not g.is_projective),
            (f'{x}.{f}/upos = "N"', lambda g, m: (o := g.nodes[m[x]]).get(f, o.get("upos")) == "N"),
            (f"proj_size({x}) > {n}", lambda g, m: len(g.subtree(m[x])) > n),
            (f"{x} ->> {y}", lambda g, m: g.dominates(m[x], m[y])),
            (f"{x} < {y}", lambda g, m: m[x] + 1 == m[y]),
            (f"{x} >> {y}", lambda g, m: m[x] > m[y]),
            (f"delta({x},{y}) >= {n}", lambda g, m: m[y] - m[x] >= n),
            (f"length({x},{y}) = {abs(n)}", lambda g, m: abs(m[y] - m[x]) == abs(n)),
            (
                f"{x}.{f} = {y}.{f}",
                lambda g, m: len(values(g, m)) == 1 and None not in values(g, m),
            ),
            (f"{x}.{f} <> {y}.{f}", lambda g, m: len(values(g, m) - {None}) == 2),
        ]
    )


def block(random, bound, own):
    """Its text, and a function that extends a match in every way that satisfies it."""
    clauses = [clause(random, bound + own) for _ in range(random.randint(1, 3))]
    texts = [f"{name} []" for name in own] + [text for text, _ in clauses]

    def extensions(graph, match):
        free = [node for node in range(len(graph.nodes)) if node not in match.values()]
        for chosen in permutations(free, len(own)):
            extended = match | dict(zip(own, chosen, strict=True))
            if all(holds(graph, extended) for _, holds in clauses):
                yield extended

    return f"{{ {'; '.join(random.sample(texts, len(texts)))} }}", extensions


def found(text, graphs, read=read_request):
    """Twice: in stored sentences, and in the graphs that a strategy works on."""
    stored = Index.of_conllu([write_sentence(graph.sentence) for graph in graphs])
    working = Index.of_graphs([RuleGraph(graph.sentence) for graph in graphs])
    hits = found_in(stored, read(text))
    assert hits == found_in(working, read(text))
    return hits


def found_in(index, request):
    matches = matching.Matcher(index, Budget()).find(request)
    hits = hits_of(index, matches)
    return sorted((h.sentence, sorted((n, int(id)) for n, id in h.nodes.items())) for h in hits)


@settings(max_examples=400)
@given(st.integers())
def test_the_matcher_finds_what_brute_force_finds(seed):
    random = Random(seed)
    graphs = [Graph(random) for _ in range(12)]
    names = ["X", "Y", "Z"][: random.randint(1, 3)]
    pattern, matches = block(random, [], names)
    filters = [
        (
            random.choice(["with", "without"]),
            *block(random, names, ["P", "Q"][: random.randint(0, 2)]),
        )
        for _ in range(random.randint(0, 2))
    ]
    text = " ".join([f"pattern {pattern}", *(f"{kind} {body}" for kind, body, _ in filters)])
    expected = [
        (number, sorted(match.items()))
        for number, graph in enumerate(graphs)
        for match in matches(graph, {})
        if all(any(more(graph, match)) == (kind == "with") for kind, _, more in filters)
    ]
    assert found(text, graphs) == sorted(expected), text


@given(st.integers(), st.sampled_from(["projective", "cyclic", "tree"]), st.booleans())
def test_global_shapes_agree_with_their_definitions(seed, shape, wanted):
    random = Random(seed)
    graphs = [Graph(random) for _ in range(12)]
    expected = [
        (n, []) for n, graph in enumerate(graphs) if getattr(graph, f"is_{shape}") == wanted
    ]
    assert found(f"global {{ is_{'' if wanted else 'not_'}{shape} }}", graphs) == expected


def test_crossing_edges_are_found_however_the_work_is_cut_up(monkeypatch):
    monkeypatch.setattr(matching, "_PIECE_ROWS", 3)
    random = Random(0)
    graphs = [Graph(random) for _ in range(150)]
    expected = [
        (number, [("A", a), ("B", b), ("C", c), ("D", d)])
        for number, graph in enumerate(graphs)
        for a, b, c, d in permutations(range(len(graph.nodes)), 4)
        if (graph.heads.get(b), graph.heads.get(d)) == (a, c)
        and (min(a, b) < c < max(a, b)) != (min(a, b) < d < max(a, b))
    ]
    assert len(expected) > 20
    assert found("pattern { e: A -> B; f: C -> D; e >< f }", graphs) == expected


@given(st.integers())
def test_a_lexicon_needs_one_entry_that_fits_the_whole_match(seed):
    random = Random(seed)
    graphs = [Graph(random) for _ in range(12)]
    entries = [[random.choice(VALUES[f]) for f in ("form", "upos", "Case")] for _ in range(3)]
    operator = random.choice(["=", "<>"])
    text = (
        f"rule r {{ pattern {{ X [form=lex.f]; X < Y; Y.upos {operator} lex.u }}\n"
        "without { Y [Case=lex.c] } commands { } }\n#BEGIN lex\nf\tu\tc\n"
        + "".join("\t".join(entry) + "\n" for entry in entries)
        + "#END"
    )
    expected = []
    for number, graph in enumerate(graphs):
        for id, (x, y) in enumerate(pairwise(graph.nodes)):
            cases = [
                case
                for form, upos, case in entries
                if x["form"] == form and "upos" in y and (y["upos"] == upos) == (operator == "=")
            ]
            if cases and y.get("Case") not in cases:
                expected.append((number, [("X", id), ("Y", id + 1)]))
    assert found(text, graphs, lambda text: read_rules(text)[0].request) == expected

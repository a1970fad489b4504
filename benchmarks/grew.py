"""The share of public Grew requests, clustering keys and rules that Treemend reads and runs.

python -m benchmarks.grew FOLDER… [--treebank FILE]

It takes requests from `.req` and `.pat` files, from the `request` of JSON items (SUD's validator),
and from the links and code blocks of Markdown pages (Grew's manual). It takes each rule of each
`.grs` file by itself. With a treebank, each must also run on its first 20 sentences.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from annotator.nlp.errors import InputError
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.clustering import count_clusters
from annotator.nlp.search.index import Index
from annotator.nlp.search.matching import Matcher
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.syntax import read_key, read_request, read_rule_system
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import Tree

_LINK = re.compile(r'tryit\s*"((?:\\.|[^"\\])*)"')
_BLOCK = re.compile(r"(?:```|~~~)grew\n(\s*(?:pattern|global)\b.*?)(?:```|~~~)", re.DOTALL)
_PIECE = re.compile(r'%[^\n]*|"(?:\\.|[^"\\])*"|\brule\s+[\w-]+|[{}]')
_LEXICONS = re.compile(r"(?:(?:\s|%[^\n]*\n)*#BEGIN.*?#END)*", re.DOTALL)


def requests_in(file: Path) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each request with its clustering keys."""
    if file.suffix in (".req", ".pat"):
        yield file.read_text(), ()
    elif file.suffix == ".json" and file.parent.name == "modules":
        for item in json.loads(file.read_text())["items"]:
            asked = item["request"]
            yield asked if isinstance(asked, str) else "\n".join(asked), ()
    elif file.suffix == ".md":
        text = file.read_text()
        yield from ((code, ()) for code in _BLOCK.findall(text) if "commands" not in code)
        for link in _LINK.findall(text):
            pairs = (each.partition("=") for each in re.split(r"[?&](?=\w+=)", link)[1:])
            query = {name: unquote(value).replace('\\"', '"') for name, _, value in pairs}
            keys = [query[name] for name in query if name.endswith(("_key", "clustering"))]
            keys += [f"{{ {query[name]} }}" for name in query if name.endswith("whether")]
            asked = query.get("request") or query.get("pattern") or query.get("count")
            if asked:
                yield asked.strip() or "pattern { }", tuple(keys)


def rules_in(file: Path) -> Iterator[str]:
    text, start, depth = file.read_text(), None, 0
    for piece in _PIECE.finditer(text):
        if start is None and piece[0].startswith("rule"):
            start = piece.start()
        elif start is not None and piece[0] in "{}":
            depth += 1 if piece[0] == "{" else -1
            if depth == 0 and (lexicons := _LEXICONS.match(text, piece.end())):
                yield text[start : lexicons.end()]
                start = None


def run_request(text: str, keys: tuple[str, ...], index: Index) -> None:
    request, matcher = read_request(text), Matcher(index, Budget())
    matches = matcher.find(request)
    for key in keys:
        count_clusters([read_key(key, request)], matcher, matches)


def run_rules(text: str, file: Path, trees: list[Tree]) -> None:
    rewriter = Rewriter(read_rule_system(text, path=file).rules)
    list(rewriter.rewrite([Subject(tree) for tree in trees]))


def report(title: str, trials: Sequence[tuple[Path, Callable[[], object]]]) -> None:
    causes: Counter[str] = Counter()
    examples = {}
    for file, trial in trials:
        try:
            trial()
        except InputError as error:
            first, *excerpt = str(error).split("\n")
            cause = re.sub(r"^.*?:\d+:\d+: ", "", first)[:90]
            causes[cause] += 1
            examples[cause] = f"{file.name}: {''.join(excerpt[:1]).strip()[:110]}"
    if trials:
        accepted = len(trials) - causes.total()
        print(f"{title}: {accepted} of {len(trials)} ({accepted / len(trials):.1%})")
    for cause, count in causes.most_common(25):
        print(f"  {count:4} {cause}\n         {examples[cause]}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folders", type=Path, nargs="+")
    options.add_argument("--treebank", type=Path)
    given = options.parse_args()
    trees = list(islice(open_treebank(given.treebank).sentences, 20)) if given.treebank else []
    index = Index.of(trees)
    files = {folder: sorted(filter(Path.is_file, folder.rglob("*"))) for folder in given.folders}
    requests = {each: file for own in files.values() for file in own for each in requests_in(file)}
    report("Requests", [(f, partial(run_request, *each, index)) for each, f in requests.items()])
    for folder, own in files.items():
        systems = [file for file in own if file.suffix == ".grs"]
        rules = [(f, partial(run_rules, rule, f, trees)) for f in systems for rule in rules_in(f)]
        report(f"Rules in {folder.name}", rules)
        whole = [(f, partial(read_rule_system, f.read_text(), path=f)) for f in systems]
        report(f"Whole files in {folder.name}", whole)


if __name__ == "__main__":
    main()

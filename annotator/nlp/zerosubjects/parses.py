"""A parser's own tags and trees for the sentences that it never trained on."""

from collections.abc import Sequence

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.zerosubjects.questions import Verb
from annotator.nlp.zerosubjects.trials import Parses

MAX_PARSED = 5000


def fair_parses(
    parser: Parser, text: RunningText, verbs: Sequence[Verb], progress: Progress
) -> Parses:
    numbers = sorted({verb.sentence for verb in verbs if verb.text not in parser.learned})
    numbers = numbers[:: len(numbers) // MAX_PARSED + 1]
    proposals = parser.parse(text.sentences[number] for number in numbers)
    parses = {}
    for number, proposal in zip(numbers, proposals, strict=True):
        parses[number] = proposal.sentence
        progress(len(parses) / len(numbers))
    return parses

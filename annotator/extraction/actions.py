"""What people do while they extract facts: topics, marks, the query, rules and verdicts."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from django.db import transaction

from annotator.accounts.models import Project, User
from annotator.corpora.models import Corpus, Sentence
from annotator.extraction.models import ExtractionRule, FactVerdict, Mark, Topic, WordClass
from annotator.extraction.queries.rows import ACCEPTED, OPEN, keyed_facts
from annotator.extraction.queries.topics import sentences_of, word_classes
from annotator.nlp.errors import InputError
from annotator.nlp.extraction.matches import Matches
from annotator.nlp.extraction.rules import CLASS_NAME, MAX_RULES, on_one_line, read_rule
from annotator.nlp.extraction.text import Text, term_of
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.word_lists import read_members

_Span = tuple[str | int, ...]
_Place = tuple[int, str]  # a sentence's id, and a fact's key in it


@transaction.atomic
def save_topic(topic: Topic, left_out: Sequence[int] | None = None, **fields: Any) -> Topic:
    for name, value in fields.items():
        setattr(topic, name, value)
    topic.save(update_fields=list(fields) if topic.pk else None)
    if left_out is not None:
        topic.left_out.set(Corpus.objects.filter(project=topic.project_id, pk__in=left_out))
    return topic


def delete_topic(topic: Topic) -> None:
    topic.delete()


def mark_sentence(topic: Topic, author: User, sentence: int, relevant: bool | None) -> None:
    """None takes the mark away."""
    if relevant is None:
        topic.marks.filter(sentence=sentence).delete()
    else:
        fields = {"relevant": relevant, "author": author}
        topic.marks.update_or_create(sentence=_sentence(topic, sentence), defaults=fields)


def choose_term(topic: Topic, term: str, in_query: bool | None) -> None:
    """None leaves it to the marks again."""
    term = term_of(term, topic.project.language)
    if in_query is None:
        topic.term_choices.filter(term=term).delete()
    else:
        topic.term_choices.update_or_create(term=term, defaults={"in_query": in_query})


@transaction.atomic
def save_rule(rule: ExtractionRule, **fields: str) -> ExtractionRule:
    """It is kept as one line, as a file of rules has it."""
    _lock_classes(rule.topic.project)
    text, category = fields.get("text", rule.text), fields.get("category", rule.category)
    if not rule.pk and rule.topic.rules.count() >= MAX_RULES:
        raise InputError(f"A topic can have {MAX_RULES:,} rules. Join some with OR.")
    if re.search('["“”„{:]|^#', category):
        raise InputError("A category cannot hold a colon, a quote or a brace, or start with #.")
    classes = word_classes(rule.topic.project)
    read_rule(text, classes)  # first as it was typed, for the place of a fault
    rule.text = read_rule(on_one_line(text), classes).text
    rule.category = " ".join(category.split())
    rule.save()
    return rule


def delete_rule(rule: ExtractionRule) -> None:
    rule.delete()


def save_word_class(project: Project, name: str, words: str, replace: bool) -> WordClass:
    """With `replace`, a class of exactly this name gets the new words."""
    if not re.fullmatch(CLASS_NAME, name):
        raise InputError("Name the class with letters, digits, - and _ alone.")
    if not (members := read_members(words)):
        raise InputError("Give the class some words, with commas between them.")
    is_taken = project.word_classes.filter(name=name.lower()).exists()
    if is_taken and not (replace and name == name.lower()):
        raise InputError(
            f"There is a class {name.lower()} already, and letter case does not tell names apart. "
            "Change its words, or choose another name."
        )
    fields = {"words": ", ".join(members)}
    return project.word_classes.update_or_create(name=name.lower(), defaults=fields)[0]


@transaction.atomic
def delete_word_class(word_class: WordClass) -> None:
    _lock_classes(word_class.project)
    mention = f"catsem({word_class.name})"
    for rule in ExtractionRule.objects.filter(topic__project=word_class.project_id):
        if mention in rule.text.lower():
            raise InputError(f"The rule {rule} in “{rule.topic}” uses this class. Change it first.")
    word_class.delete()


@transaction.atomic
def judge_fact(topic: Topic, author: User, rule: int, sentence: int, key: str, status: str) -> None:
    stored = topic.rules.filter(pk=rule).first()
    if stored is None:
        raise InputError("This topic no longer has that rule. Load the table again.")
    earlier = stored.verdicts.filter(sentence=sentence, key=key)
    fields = {"accepted": status == ACCEPTED, "author": author}
    if status == OPEN:
        earlier.delete()
    elif not earlier.update(**fields):
        row, classes = _sentence(topic, sentence), word_classes(topic.project)
        text = Text.of([row.shown_tree], topic.project.language)
        matches = Matches(text, read_rule(stored.text, classes), classes)
        if key not in (keyed := keyed_facts(matches, 0)):
            raise InputError("The sentence or the rule has changed. Load the table again.")
        _, fact = keyed[key]
        fields |= {"text": fact.text, "captures": fact.captures}
        stored.verdicts.update_or_create(sentence=row, key=key, defaults=fields)


def move_judgements(before: Mapping[Sentence, Tree], after: Mapping[Sentence, Tree]) -> None:
    """When sentences are split or merged, their verdicts and marks go with their words."""
    verdicts = list(FactVerdict.objects.filter(sentence__in=before).order_by("pk"))
    FactVerdict.objects.filter(sentence__in=before).delete()
    for rule in ExtractionRule.objects.filter(pk__in={each.rule_id for each in verdicts}):
        own = [each for each in verdicts if each.rule_id == rule.pk]
        _move_verdicts(own, _places_of_facts(rule, before), _places_of_facts(rule, after), after)
    FactVerdict.objects.bulk_create(verdicts)

    marks = Mark.objects.filter(sentence__in=before)
    by_topic = {mark.topic_id: mark for mark in marks.order_by("relevant")}  # relevant wins
    marks.delete()
    for topic, mark in by_topic.items():
        accepted = {v.sentence_id for v in verdicts if v.accepted and v.rule.topic_id == topic}
        holders = accepted if mark.relevant and accepted else {each.pk for each in after}
        for pk in sorted(holders):
            mark.pk, mark.sentence_id = None, pk
            mark.save()


def _places_of_facts(rule: ExtractionRule, trees: Mapping[Sentence, Tree]) -> dict[_Span, _Place]:
    """A rule's matches by their text and their tokens, which are counted across the sentences."""
    project = rule.topic.project
    classes, text = word_classes(project), Text.of(list(trees.values()), project.language)
    matches = Matches(text, read_rule(rule.text, classes), classes)
    return {
        (json.dumps(fact.captures), *fact.tokens): (sentence.pk, key)
        for index, sentence in enumerate(trees)
        for key, (_, fact) in keyed_facts(matches, index).items()
    }


def _move_verdicts(
    verdicts: Sequence[FactVerdict],
    old: Mapping[_Span, _Place],
    new: Mapping[_Span, _Place],
    trees: Mapping[Sentence, Tree],
) -> None:
    """A verdict whose fact no longer matches goes to the sentence that has its text."""
    moves = {place: new[span] for span, place in old.items() if span in new}
    taken = set(moves.values())
    for verdict in verdicts:
        place = moves.get((verdict.sentence_id, verdict.key))
        if place is None:
            holder = max(trees, key=lambda sentence: verdict.text in trees[sentence].text)
            keys = (f"{verdict.key.partition('-')[0]}-{number}" for number in count(1))
            place = holder.pk, next(key for key in keys if (holder.pk, key) not in taken)
            taken.add(place)
        verdict.sentence_id, verdict.key = place


def _sentence(topic: Topic, pk: int) -> Sentence:
    if sentence := sentences_of(topic).to_show().filter(pk=pk).first():
        return sentence
    raise InputError(f"Sentence {pk} is not among those that this topic reads.")


def _lock_classes(project: Project) -> None:
    """So that a class cannot be deleted while a rule that uses it is being saved."""
    list(project.word_classes.select_for_update().values_list("pk"))

"""Drawing an audit's sample, and correcting it in a workbook."""

from hypothesis.stateful import precondition, rule

from tests.audits.workbooks import as_csv, rows_of, type_in
from tests.batches.previews import apply, preview
from tests.gold.machine import Machine, at_most, numbers, people
from tests.gold.trees import column, completed, with_cell


class Rules(Machine):
    audit = None

    @precondition(lambda self: not self.audit)
    @rule(number=numbers)
    def draw_an_audit(self, number):
        def is_auditable(sentence):
            return not sentence.is_double and sentence.aside != "excluded"

        if sentence := self.pick(number, lambda each: is_auditable(each) and each.work is None):
            path = f"corpora/{sentence.corpus.id}/audits/"
            self.audit = self.ada.post(path, {"take": 1, "every": 1})["id"]
            drawn = {row["id"] for row in self.ada.all(f"audits/{self.audit}/sentences/")}
            for each in sentence.corpus.sentences:
                each.is_sampled = each.id in drawn

    @precondition(lambda self: self.audit)
    @at_most(1, "workbooks")
    @rule(name=people, number=numbers)
    def correct_in_a_workbook(self, name, number):
        def is_in_the_workbook(sentence):
            is_as_drawn = len(sentence.texts) == 1 and sentence.tree == completed(sentence.tree)
            return sentence.is_sampled and is_as_drawn and sentence.aside != "excluded"

        if not (sentence := self.pick(number, is_in_the_workbook)):
            return
        self.count("workbooks")
        person, path = self.people[name], f"audits/{self.audit}/workbook/"
        rows = rows_of(person.browser.get(f"/api/v1/{path}").getvalue())
        type_in(rows, column(sentence.tree, "form")[0], "LEMMA corrected", "workbook")
        apply(person, preview(person, path, as_csv(rows), "sample.csv"))
        self.saved(name, sentence, with_cell(sentence.tree, 0, "lemma", "workbook"), approve=True)

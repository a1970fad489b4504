"""Changing a corpus's domain or the label scheme, and back, which must leave no trace."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.gold.machine import Machine, at_most


class Rules(Machine):
    @at_most(1, "domains")
    @rule(number=st.integers(0, 1), name=st.sampled_from(["law", "General"]))
    def change_a_domain_and_back(self, number, name):
        self.count("domains")
        path = f"corpora/{self.model.corpora[number].id}/"
        if not self.model.corpora[number].deleted:
            for domain in (name, "general"):
                assert self.ada.call("PATCH", path, {"domain": domain})["domain"] == domain

    @at_most(1, "schemes")
    @rule()
    def change_the_scheme_and_back(self):
        self.count("schemes")
        for scheme in ("own", "ud"):
            self.ada.change_project(self.model.id, scheme=scheme)

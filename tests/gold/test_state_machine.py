"""Whatever people do, and in whatever order, the gold data is what they approved.

Each file in rules/ adds one capability's operations. For a longer or a narrower run:

    GOLD_STEPS=5000 GOLD_SEED=2 GOLD_RULES=approve,send_back pytest -s tests/gold
"""

import os
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.gold.internals import Person
from tests.gold.machine import ROLES

pytestmark = pytest.mark.production

STEPS = int(os.environ.get("GOLD_STEPS", 300))
SEED = int(os.environ.get("GOLD_SEED", 1))
STEPS_A_RUN = int(os.environ.get("GOLD_STEPS_A_RUN", 100))
ONLY = set(filter(None, os.environ.get("GOLD_RULES", "").split(",")))
# Shrinking a failure to its fewest steps can take minutes, so it is done only on request.
PHASES = [Phase.generate, *([Phase.shrink] if os.environ.get("GOLD_SHRINK") else [])]


def machine_with_every_rule(**attributes):
    files = sorted(Path(__file__).with_name("rules").glob("*.py"))
    parts = tuple(import_module(f"tests.gold.rules.{file.stem}").Rules for file in files)
    members = {name: member for part in parts for name, member in vars(part).items()}
    rules = {name for name in members if hasattr(members[name], "hypothesis_stateful_rule")}
    assert rules >= ONLY, f"GOLD_RULES can name {sorted(rules)}"
    return type("Gold", parts, dict.fromkeys(rules - ONLY if ONLY else ()) | attributes)


def test_the_editor_exports_training_and_releases_agree_with_a_plain_model(db):
    totals = Counter()
    people = {name: Person(name) for name in ROLES}
    for attempt in range(STEPS):
        if (left := STEPS - totals["steps"]) <= 0:
            break
        options = settings(
            max_examples=left // STEPS_A_RUN + 2,
            stateful_step_count=STEPS_A_RUN,
            phases=PHASES,
            derandomize=False,
            suppress_health_check=list(HealthCheck),
        )
        machine = machine_with_every_rule(people=people, totals=totals)
        run_state_machine_as_test(seed(f"{SEED} {attempt}")(machine), settings=options)
    print(dict(sorted(totals.items())))
    assert totals["steps"] >= STEPS

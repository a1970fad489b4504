"""Schemathesis makes requests from the OpenAPI spec, and none may crash the site.

TREEMEND_FUZZ_EXAMPLES sets how many each operation gets, for a longer run. No job is run.
"""

import json
import os
import re
from urllib.parse import urlencode

import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.furnished import address, furnish

EXAMPLES = int(os.environ.get("TREEMEND_FUZZ_EXAMPLES", "4"))


def crash_of(browser, case, ids):
    route = re.sub(r"\{(\w+)\}", r"<\1>", case.path).removeprefix("/")
    query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
    has_body = isinstance(case.body, dict | list | str | int | float)
    body = json.dumps(case.body, default=repr) if has_body else ""
    with transaction.atomic():
        answer = browser.generic(
            case.method, f"{address(route, ids)}?{query}", body, "application/json"
        )
        answer.getvalue()
        transaction.set_rollback(True)
    if answer.status_code >= 500:
        return f"{case.method} {case.path}?{query[:200]} {body[:200]}: {answer.exc_info[1]!r}"
    return None


def crashes_of(browser, operation, ids):
    found = []

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def attempt(case):
        found.append(crash_of(browser, case, ids))

    attempt()
    return [crash for crash in found if crash][:2]


def test_no_request_from_the_spec_crashes_the_site(ada):
    ids = furnish(ada)
    ada.browser.raise_request_exception = False
    schema = schemathesis.openapi.from_dict(
        ada.browser.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()
    )
    operations = [each.ok() for each in schema.get_all_operations()]
    takes_input = [each for each in operations if len(each.query) or len(each.body)]
    crashes = [crash for each in takes_input for crash in crashes_of(ada.browser, each, ids)]
    assert len(takes_input) > 50
    assert not crashes, "\n".join(crashes)

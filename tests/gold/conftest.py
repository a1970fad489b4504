import pytest

pytest.register_assert_rewrite("tests.gold.machine", "tests.gold.rules")

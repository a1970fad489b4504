"""Chooses the parser for tests: the small one, unless a test asks for a starter.

The choices are environment variables, so that the processes which a test starts share them.
"""

import os

import pytest

from annotator.nlp.parsing.encoders import NO_ENCODER, STARTER_ENCODER

os.environ["TREEMEND_ENCODER"] = NO_ENCODER


def pytest_runtest_setup(item):
    if item.get_closest_marker("real_encoder") and not os.environ.get("TREEMEND_REAL_ENCODER"):
        pytest.skip("set TREEMEND_REAL_ENCODER=1 to download XLM-R and test with it")


@pytest.fixture(scope="session")
def tiny_environment(tmp_path_factory):
    from tests.parsing import tiny

    folder = tmp_path_factory.mktemp("tiny")
    environment = {
        "TREEMEND_ENCODER": STARTER_ENCODER,
        "TREEMEND_ENCODERS_DIR": str(folder / "encoders"),
        "TREEMEND_STARTER_DIR": str(folder / "starter"),
        "TREEMEND_CACHE_DIR": str(folder / "cache"),
    }
    tiny.write_encoder(folder / "encoders" / STARTER_ENCODER)
    with pytest.MonkeyPatch.context() as patch:
        _set(patch, environment)
        tiny.write_starter(folder / "starter")
    return environment


@pytest.fixture
def tiny_starter(tiny_environment, monkeypatch):
    """The default parser is a tiny starter that knows the toy language as `en`."""
    _set(monkeypatch, tiny_environment)


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """The default is the starter, but its encoder is not on disk and cannot be downloaded."""
    from huggingface_hub import constants

    hub = str(tmp_path / "hub")
    _set(
        monkeypatch,
        {"TREEMEND_ENCODER": STARTER_ENCODER, "HF_HUB_CACHE": hub, "HF_HUB_OFFLINE": "1"},
    )
    monkeypatch.delenv("TREEMEND_ENCODERS_DIR", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", hub)  # the library has read its variables
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)


def _set(patch, environment):
    for name, value in environment.items():
        patch.setenv(name, value)

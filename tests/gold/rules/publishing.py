"""Making a release, and reading its archive."""

import io
import zipfile

from hypothesis.stateful import rule

from tests.gold.machine import Machine, at_most
from tests.gold.trees import sentences_in, without_comments


class Rules(Machine):
    @at_most(1, "releases")
    @rule()
    def make_a_release(self):
        expected = {split: trees for split, trees in self.model.released().items() if trees}
        if not expected:
            return
        self.count("releases")
        made = self.ada.result(self.ada.post(f"{self.path}/releases/", {"name": "1.0"}))["release"]
        download = self.ada.browser.get(f"/api/v1/releases/{made}/download/").getvalue()
        with zipfile.ZipFile(io.BytesIO(download)) as archive:
            found = {
                name.removesuffix(".conllu").rpartition("-")[2]: archive.read(name).decode()
                for name in archive.namelist()
                if name.endswith(".conllu")
            }
        assert found.keys() == expected.keys()
        for split, trees in expected.items():
            released = sentences_in(found[split])
            assert list(map(without_comments, released)) == list(map(without_comments, trees))

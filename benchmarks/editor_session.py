"""A signed-in browser on the editor, for benchmarks that read its state and press its keys."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from annotator.nlp.treebank.tree import Tree
from tests.installation import HttpClient

_EXPOSE_EDITOR = """async () => {
  const load = (name) => import(`/static/editor/${name}.js`);
  const modules = await Promise.all(["state", "corrections", "hints"].map(load));
  window.modules = Object.assign({}, ...modules);
  window.editor = await (await load("extensions")).register({ title: "Benchmark" });
}"""


@dataclass(frozen=True)
class Session:
    api: HttpClient
    page: Page
    model: Path

    def parsed(self, sentences: list[Tree]) -> list[int]:
        """The ids of the sentences in a new project, once the model has parsed their words."""
        project = self.api.new_project(language="it")
        file = (self.model.name, self.model.read_bytes())
        self.api.call("POST", f"projects/{project}/models/", form={"file": file})
        self.api.work(project)
        corpus = self.api.upload(project, [tree.without_annotation() for tree in sentences])
        self.api.work(project)
        return list(self.api.sentence_ids(corpus))

    def open(self, sentence: int) -> None:
        self.page.goto(f"/sentences/{sentence}/")
        self.page.evaluate(_EXPOSE_EDITOR)
        self.page.wait_for_function("() => editor.inventory.deprel.length > 0")

    def read(self, expression: str) -> Any:
        """The value of a JavaScript expression over `state`, `editor` and `modules`."""
        return self.page.evaluate(f"() => {{ const {{ state }} = editor; return {expression}; }}")

    def set_mending(self, wanted: bool) -> None:
        if self.read("state.settings.mending") != wanted:
            self.page.get_by_role("button", name="Mend the rest").click()

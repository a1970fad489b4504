"""A signed-in browser on the editor, for benchmarks that read its state and press its keys."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from annotator.nlp.treebank.tree import Tree
from tests.installation import HttpClient, wait_for

_EXPOSE_EDITOR = """async () => {
  const load = (name) => import(`/static/editor/${name}.js`);
  const modules = await Promise.all(["state", "corrections", "hints"].map(load));
  window.modules = Object.assign({}, ...modules);
  window.editor = await (await load("extensions")).register({ title: "Benchmark" });
  // With its clock stopped, no answer counts as late, so key counts do not depend on the machine.
  editor.listener.now = () => 0;
}"""


@dataclass(frozen=True)
class Session:
    api: HttpClient
    page: Page
    model: Path | None
    language: str

    def parsed(self, sentences: list[Tree]) -> list[int]:
        """The ids of the sentences in a new project, once any model has parsed their words."""
        project = self.api.new_project(language=self.language)
        if self.model:
            file = (self.model.name, self.model.read_bytes())
            self.api.call("POST", f"projects/{project}/models/", form={"file": file})
            self.api.work(project)
        corpus = self.api.upload(project, [tree.without_annotation() for tree in sentences])
        self.api.work(project)
        ids = list(self.api.sentence_ids(corpus))
        if self.api.serving(project):  # until the listening process has loaded it
            body = {"conllu": self.api.open(ids[0])["conllu"]}
            wait_for(
                lambda: self.api.send("POST", f"sentences/{ids[0]}/listen/", body).status == 200
            )
        return ids

    def open(self, sentence: int) -> None:
        self.page.goto(f"/sentences/{sentence}/")
        self.page.evaluate(_EXPOSE_EDITOR)
        self.page.wait_for_function("() => editor.inventory.deprel.length > 0")

    def read(self, expression: str) -> Any:
        """The value of a JavaScript expression over `state`, `editor` and `modules`."""
        return self.page.evaluate(f"() => {{ const {{ state }} = editor; return {expression}; }}")

    def read_settled(self, expression: str) -> Any:
        """As `read`, once the parser has answered the last decision."""
        return self.page.evaluate(f"""async () => {{
          do await new Promise((resolve) => setTimeout(resolve, 5));
          while (editor.listener.isBusy);
          const {{ state }} = editor;
          return {expression};
        }}""")

    def visit(self, sentence: int) -> None:
        """Go to another sentence of the open project, and wait for its precedents."""
        if self.read("state.record.id") != sentence:
            with self.page.expect_response(f"**/sentences/{sentence}/analyses/"):
                self.page.evaluate("(id) => editor.session.visit(id)", sentence)
        self.page.wait_for_function(
            "() => editor.state.sentence.tokens.every(({ id, form }) =>"
            " id.includes('-') || editor.state.known.precedents.has(form))"
        )

    def save(self, sentence: int, approve: bool) -> str:
        """Saves a draft by its key, and approves that if asked. Returns what the server has."""
        self.page.keyboard.press("Control+s")
        self.page.get_by_text("Draft saved.").wait_for()
        state = self.api.open(sentence)
        if approve:
            self.api.save(state)
            self.api.work(state["project"])
        return str(state["conllu"])

    def set_mending(self, wanted: bool) -> None:
        if self.read("state.settings.mending") != wanted:
            self.page.get_by_role("button", name="Mend the rest").click()

"""An administrator links a repository in the browser, syncs it and settles a conflict."""

from playwright.sync_api import expect

from annotator.nlp.treebank.reading import read_sentence
from tests.browser.chromium import serious_violations
from tests.publishing.git_server import Upstream, needs_git
from tests.samples import conllu, edited, numbered

A, B = map(conllu, numbered(2))


@needs_git
def test_from_linking_to_a_settled_conflict(page, site, tmp_path):
    upstream, project = Upstream(tmp_path), site.api.new_project()
    upstream.commit({"law.conllu": A + B})
    page.goto(f"/projects/{project}/git/")
    page.get_by_label("Address").fill(str(upstream.bare))
    page.get_by_role("button", name="Link and import").click()
    expect(page.get_by_text("2 pulled, 0 pushed")).to_be_visible()

    corpus = site.api.get(f"projects/{project}/repository/")["files"]["law.conllu"]
    site.api.approve_all(
        site.api.sentences(corpus)[:1], [read_sentence(edited(A, 1, deprel="obj"))]
    )
    upstream.commit({"law.conllu": edited(A, 1, deprel="obl") + edited(B, 1, lemma="article")})
    page.get_by_role("button", name="Sync now").click()
    expect(page.get_by_text("Both sides changed the head and relation of 1")).to_be_visible()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Take git's").click()
    expect(page.get_by_role("heading", name="1 conflict")).to_be_hidden()
    assert site.api.export(corpus) == upstream.read("law.conllu")
    page.get_by_role("link", name="commit").first.click()
    expect(page.get_by_text("Saved 1 change.")).to_be_visible()

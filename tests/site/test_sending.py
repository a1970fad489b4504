"""What a person does while earlier changes are on their way, or while the page refreshes."""

from playwright.sync_api import expect

from tests.browser.slow_server import held_back
from tests.commandline import treemend
from tests.samples import conllu, edited, numbered

RULE = "pattern { X [upos=NUM] } commands { X.NumType = Card }"


def open_batch(page, api):
    """It would change two sentences."""
    project = api.new_project()
    corpus = api.upload(project, numbered(2))
    batch = api.post(f"projects/{project}/batches/", {"rules": RULE})["id"]
    api.work(project)
    page.goto(f"/batches/{batch}/")
    return batch, corpus


def open_preview(page, api):
    """It would change three sentences."""
    project, trees = api.new_project(), numbered(3)
    corpus = api.upload(project, trees)
    copy = "".join(edited(conllu(tree), 1, lemma="elsewhere") for tree in trees)
    file = {"file": ("copy.conllu", copy.encode())}
    preview = api.call("POST", f"corpora/{corpus}/revise/", form=file)["id"]
    api.work(project)
    page.goto(f"/batches/{preview}/")
    return preview


def test_a_batch_is_applied_only_after_its_last_tick(page, site):
    _, corpus = open_batch(page, site.api)
    with held_back(page, "**/tick/"):
        page.get_by_label("Make this change").first.uncheck()
        page.get_by_role("button", name="Apply 2 changes").click()
    expect(page.get_by_role("button", name="Revert")).to_be_visible()
    assert site.api.export(corpus).count("NumType=Card") == 1


def test_a_tick_that_fails_is_taken_back_and_stops_what_waited_behind_it(page, site):
    batch, _ = open_batch(page, site.api)
    tick = page.get_by_label("Make this change").first
    page.route("**/tick/", lambda route: route.abort())
    with held_back(page, "**/tick/"):
        tick.uncheck()
        page.get_by_role("button", name="Apply 2 changes").click()
    expect(page.locator("#batch [role=alert]")).to_contain_text("The server cannot be reached")
    expect(tick).to_be_checked()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert site.api.get(f"batches/{batch}/")["state"] == "preview"


def test_a_refresh_brings_the_servers_changes_and_keeps_the_persons_own(page, site):
    open_preview(page, site.api)
    approve = page.get_by_label("Approve the changed sentences")
    with held_back(page, "**/tick/"):
        page.get_by_label("Make this change").first.uncheck()
        approve.check()
    expect(page.get_by_role("button", name="Apply 2 changes")).to_be_visible()
    expect(page.get_by_role("checkbox", checked=False)).to_have_count(1)
    expect(approve).to_be_checked()
    expect(approve).to_be_focused()


def test_a_double_click_sends_a_form_once(page, site):
    project = site.api.new_project()
    site.api.upload(project, numbered(1))
    page.goto(f"/projects/{project}/rewrite/")
    page.get_by_label("Grew rules").fill(RULE)
    with held_back(page, "**/batches/"):
        page.get_by_role("button", name="Preview the changes").dblclick()
    page.wait_for_url("**/batches/*/")
    assert len(site.api.all(f"projects/{project}/batches/")) == 1


def test_suggested_rules_are_all_accepted_in_their_order(page, site):
    project = site.api.new_project()
    names = ("first", "second", "third")
    rules = "\n".join(
        f"rule {name} {{ pattern {{ X [form={name}] }} commands {{ }} }}" for name in names
    )
    site.api.post(f"projects/{project}/rules/", {"rules": rules})
    suggest = f"Project.objects.get(pk={project}).rules.update(state='suggested')"
    assert treemend("shell", "-c", suggest, env=site.env).returncode == 0
    page.goto(f"/projects/{project}/cascade/")
    page.get_by_role("button", name="Accept all 3").click()
    expect(page.locator("#cascade pre")).to_contain_text(["first", "second", "third"])

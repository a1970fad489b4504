from playwright.sync_api import expect

from tests.browser.chromium import serious_violations
from tests.domains import correct_statutes, statutes, two_domain_project
from tests.samples import conllu, tree


def test_the_dashboard_follows_the_loop_and_leads_to_sentences_and_experiments(page, site):
    project, corpus = two_domain_project(site.api)
    page.goto(f"/projects/{project}/accuracy/")
    expect(page.locator("#serving")).to_have_text("Model 1")
    expect(page.locator("#curve-chart")).to_have_attribute("data-points", "2")
    las = page.locator('[data-domain="law"] [data-las]')
    before = float(las.inner_text())

    correct_statutes(site.api, project, corpus)
    expect(page.locator("#serving")).to_have_text(f"Model {site.api.serving(project)['number']}")
    expect(page.locator("#curve-chart")).not_to_have_attribute("data-points", "2")
    assert float(las.inner_text()) > before
    assert serious_violations(page) == []

    page.get_by_role("link", name="Compare").click()
    page.get_by_role("button", name="Add another parser’s output").click()
    rival = conllu(tree("under/ADP/4/case act4/NOUN/0/root of/ADP/4/case year4/NOUN/2/nmod"))
    file = (rival + conllu(*statutes(25, 30))).encode()
    page.get_by_label("Its CoNLL-U").set_input_files(
        {"name": "rival.conllu", "mimeType": "text/plain", "buffer": file}
    )
    page.get_by_role("button", name="Compare").click()
    page.get_by_role("link", name="95.83").first.click()
    expect(page.locator(".sample.wrong mark")).to_have_text("under")
    expect(page.locator(".sample.wrong figcaption").first).to_contain_text("rival.conllu")
    assert serious_violations(page) == []

    page.get_by_role("link", name="Lab", exact=True).click()
    page.get_by_role("link", name="Regimes").click()
    page.get_by_role("button", name="New experiment").click()
    for regime in ("Combined", "Weighted", "Fine-tuned", "Self-trained", "Similarity"):
        page.get_by_role("checkbox", name=regime).uncheck()
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Make it the project’s recipe").click(timeout=120_000)
    expect(page.locator("[data-recipe]")).to_have_text("Target only")


def test_users_labels_stay_text_in_a_chart(page, site):
    project = site.api.new_project()
    name, tag = '<a href="/x">one</a>', "<i>A&amp;"
    site.api.upload(project, [tree(f"word/{tag}/0/root")], "train", name=name)
    site.api.upload(project, statutes(0, 2), "train")
    page.emulate_media(color_scheme="dark")
    page.goto(f"/projects/{project}/analyses/profile/")
    chart = page.locator('[data-table="parts-of-speech"] .chart')
    expect(chart.locator(".legendtext").first).to_have_text(name)
    expect(chart.locator(".xtick").first).to_have_text(tag)
    assert serious_violations(page) == []

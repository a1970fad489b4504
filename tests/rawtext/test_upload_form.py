"""The upload form, in a browser."""

from playwright.sync_api import expect

from tests.samples import conllu, numbered


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_the_form_shows_each_files_format_and_follows_the_import_through_a_failed_poll(page, site):
    project = site.api.new_project()
    page.goto(f"/projects/{project}/corpora/")
    page.locator("#upload input[type=file]").set_input_files(
        [
            file("train.txt", conllu(*numbered(2))),
            file("test.txt", conllu(*numbered(1, 5))),
            file("news.txt", "Rents rise. Again\nno rain today\n"),
        ]
    )

    train, test, news = (page.locator("form.upload").nth(place) for place in range(3))
    expect(train.get_by_label("Format")).to_have_value("conllu")
    expect(test.get_by_label("Role")).to_have_value("test")
    expect(news.get_by_label("Format")).to_have_value("text")
    expect(news.get_by_role("listitem")).to_have_text(["Rents", "rise", "."])
    news.get_by_label("Format").select_option("lines")
    expect(news.get_by_role("listitem")).to_have_text(["Rents", "rise", ".", "Again"])

    page.route("**/api/v1/jobs/*/", lambda route: route.abort(), times=1)
    news.get_by_role("button", name="Upload").click()

    expect(page.locator("form.upload")).to_have_count(2)
    (corpus,) = site.api.all(f"projects/{project}/corpora/")
    texts = [row["text"] for row in site.api.sentences(corpus["id"])]
    assert texts == ["Rents rise. Again", "no rain today"]

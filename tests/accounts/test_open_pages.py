"""A page acts only for the person whom it was drawn for."""

from tests.samples import numbered


def test_a_save_from_one_persons_page_is_refused_after_another_signs_in(ada, project, member):
    bea = member("bea")
    [sentence] = ada.sentence_ids(ada.upload(project, numbered(1)))
    state = ada.open(sentence)
    assert f'data-user="{ada.user.pk}"' in ada.browser.get(f"/sentences/{sentence}/").text

    def save_from_adas_page(person):
        body = {"version": state["version"], "conllu": state["conllu"], "approve": True}
        headers = {"X-Treemend-User": str(ada.user.pk)}
        address = f"/api/v1/sentences/{sentence}/"
        return person.browser.put(address, body, "application/json", headers=headers)

    refused = save_from_adas_page(bea)
    assert (refused.status_code, refused.json()["code"]) == (401, "other-account")
    assert save_from_adas_page(ada).json()["author"] == "ada"

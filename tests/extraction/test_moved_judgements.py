"""Marks and verdicts follow their words when sentences are merged and split."""

from annotator.extraction.models import Mark
from tests.samples import tree


def test_marks_and_verdicts_follow_their_words_through_a_merge_and_a_split(ada, project):
    trees = [tree("Pay fees now"), tree("Late fees and more fees")]
    first, second = ada.sentence_ids(ada.upload(project, trees))
    topic = "topics/{id}/".format(**ada.post(f"projects/{project}/topics/", {"name": "Fees"}))
    ada.post(f"{topic}rules/", {"text": '"fees"'})
    ada.post(f"{topic}marks/", {"sentence": second, "relevant": True})
    for row, status in zip(ada.all(f"{topic}facts/")[1:], ["rejected", "accepted"], strict=True):
        body = {"rule": row["rule"], "sentence": second, "key": row["key"], "status": status}
        ada.post(f"{topic}facts/", body)

    def judged():
        rows = [(row["source"]["id"], row["status"]) for row in ada.all(f"{topic}facts/")]
        return rows, list(Mark.objects.values_list("sentence", "relevant"))

    body = {"version": 1, "conllu": ada.open(first)["conllu"], "following_version": 1}
    merged = ada.post(f"sentences/{first}/merge/", body)
    assert judged() == (
        [(first, "open"), (first, "rejected"), (first, "accepted")],
        [(first, True)],
    )

    body = {"version": merged["version"], "conllu": merged["conllu"], "before": 4}
    half = ada.post(f"sentences/{first}/split/", body)["sentences"][1]["id"]
    assert judged() == ([(first, "open"), (half, "rejected"), (half, "accepted")], [(half, True)])

"""Two tiny domains with different words and relations, which a parser learns in a second."""

from tests.samples import tree


def news(start, stop):
    return [
        tree(f"dog{n % 5}/NOUN/2/nsubj chases/VERB/0/root cat{n // 5}/NOUN/2/obj")
        for n in range(start, stop)
    ]


def statutes(start, stop):
    return [
        tree(
            f"under/ADP/2/case act{n % 5}/NOUN/0/root of/ADP/4/case year{n // 5}/NOUN/2/nmod",
            f"# subdomain = {'eu' if n % 2 else 'national'}",
        )
        for n in range(start, stop)
    ]


def two_domain_project(api):
    """Trained on news and tested on both domains, with 24 statutes to correct."""
    project = api.new_project(training_seconds=60)  # so little data ends in a second or two
    api.upload(project, news(20, 26), "test", domain="news", name="news-test")
    api.upload(project, statutes(24, 30), "test", domain="law", name="law-test")
    bare = [sentence.without_annotation() for sentence in statutes(0, 24)]
    to_correct = api.upload(project, bare, "correct", domain="law", name="statutes")
    api.upload(project, news(0, 20), "train", domain="news", name="news")
    api.work(project)
    return project, to_correct


def correct_statutes(api, project, corpus):
    api.approve_all(api.sentences(corpus), statutes(0, 24))
    api.work(project)

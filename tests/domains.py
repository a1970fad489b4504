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

"""Lower case for lemmas, in a language that is known only by its words."""

from collections.abc import Collection

from annotator.nlp.spelling import lower_case

_LEAST_SHARE = 0.02  # below this, the letter comes from foreign names


def has_dotless_i(forms: Collection[str]) -> bool:
    return sum("ı" in form for form in forms) > _LEAST_SHARE * len(forms)


def lowered(form: str, dotless_i: bool) -> str:
    return lower_case(form, "tr" if dotless_i else "")

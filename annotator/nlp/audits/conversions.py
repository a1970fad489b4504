"""Recognises what a spreadsheet has made of a word that it took for a number, date or formula."""

import re

_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*([eE][-+]?[0-9]+)?%?")
_DATE_OR_TIME = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}( [0-9:]+)?"  # 01/02/2026
    r"|[0-9]{1,2}[-.] ?[^\W\d]{3,4}\.?|[^\W\d]{3,4}-[0-9]{2}"  # 2-Jan, 02. Jan, Jan-02
    r"|[0-9]{1,2}:[0-9]{2}:[0-9]{2}( [AP]M)?"
)
_TAKEN_FOR_DATE = re.compile(r"[0-9]{1,4}([-/.:][0-9]{1,4}){1,2}")
_FORMULA_ERROR = re.compile(r"#[A-Z/0 ]{3,10}[?!]|#N/A|Err:[0-9]{3}")


def is_conversion_of(cell: str, written: str) -> bool:
    """Whether `cell` may be what opening and saving a CSV file leaves of `written`."""
    if cell in (written, f"'{written}"):
        return True
    if written.upper() in ("TRUE", "FALSE"):
        return cell == written.upper()
    if written.startswith(("=", "+", "-", "@")) and _FORMULA_ERROR.fullmatch(cell):
        return True
    if re.fullmatch("=[-+*/0-9]+", written) and _NUMBER.fullmatch(cell):
        return True
    if _TAKEN_FOR_DATE.fullmatch(written) and _DATE_OR_TIME.fullmatch(cell):
        return True
    are_numbers = _NUMBER.fullmatch(cell) and _NUMBER.fullmatch(written)
    return bool(are_numbers) and _digits(cell) == _digits(written)


def looks_converted(cell: str) -> bool:
    return bool(_DATE_OR_TIME.fullmatch(cell) or _FORMULA_ERROR.fullmatch(cell))


def is_other_word(cell: str, form: str) -> bool:
    """Only plain words are compared, since a spreadsheet leaves nothing else reliably alone."""
    is_plain = cell.isalpha() and form.isalpha() and form.upper() not in ("TRUE", "FALSE")
    return is_plain and cell.casefold() != form.casefold()


def _digits(number: str) -> str:
    return re.sub("[^0-9]", "", number.lower().partition("e")[0]).strip("0")

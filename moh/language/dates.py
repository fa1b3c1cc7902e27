"""Dates as people spell them."""

import datetime
import re

_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_TIME = r"(?:[T ]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?)?"
_SPELLINGS = (
    r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)日?",
    r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?P<month>[a-z]{3,9})\.?,?[ -](?P<year>\d{4})",
    r"(?:[a-z]+day, )?(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?P<day>\d\d?)[/-](?P<month>\d\d?)[/-](?P<year>\d{4})",
    r"(?P<month>\d\d?)[/-](?P<day>\d\d?)[/-](?P<year>\d{4})",
)


_now = datetime.date.today


def today() -> str:
    return _now().isoformat()


def readings(text: str) -> set[str]:
    """The ISO dates that the text can stand for: none if it is no date, two for `01/02/2026`."""
    if len(text) == 10 and text[4] == text[7] == "-":
        return _valid(text[:4], text[5:7], text[8:])
    found: set[str] = set()
    if re.search(r"\d{4}", text):
        for spelling in _SPELLINGS:
            if match := re.fullmatch(spelling + _TIME, text, re.IGNORECASE):
                found |= _valid(match["year"], match["month"], match["day"])
    return found


def _month_number(start_of_name: str) -> str:
    for number, name in enumerate(_MONTHS, 1):
        if name.startswith(start_of_name):
            return str(number)
    return ""


def _valid(year: str, month: str, day: str) -> set[str]:
    """The ISO date, alone in a set. The set is empty if there is no such day."""
    if month.isalpha():
        month = _month_number(month.lower())
    try:
        return {datetime.date(int(year), int(month), int(day)).isoformat()}
    except ValueError:
        return set()

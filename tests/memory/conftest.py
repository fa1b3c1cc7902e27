import datetime
from collections.abc import Callable

import pytest

from moh.language import dates


@pytest.fixture(autouse=True)
def set_date(monkeypatch: pytest.MonkeyPatch) -> Callable[[str], None]:
    """It is 2026-04-01 until a test says otherwise."""

    def move_to(day: str) -> None:
        monkeypatch.setattr(dates, "_now", lambda: datetime.date.fromisoformat(day))

    move_to("2026-04-01")
    return move_to

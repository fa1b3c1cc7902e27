import io

import pytest

from moh.base import progress


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "patience", "has_bar"), [(Screen, 0, True), (Screen, 3600, False), (io.StringIO, 0, False)]
)
def test_a_bar_is_only_for_long_work_on_a_terminal(monkeypatch, stream, patience, has_bar):
    screen = stream()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", patience)
    assert list(progress.track(range(5), "Filing [facts]")) == [0, 1, 2, 3, 4]
    assert ("Filing [facts]" in screen.getvalue()) == has_bar

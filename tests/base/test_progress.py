import io
import threading

import pytest

from moh.base import progress


class Screen(io.StringIO):
    def __init__(self):
        super().__init__()
        self.is_half_done = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "50%" in text:
            self.is_half_done.set()
        return super().write(text)


def test_long_work_gets_a_bar_that_counts(monkeypatch):
    screen = Screen()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    for item in progress.track(["quick", "slow"], "Filing [facts]"):
        assert item == "quick" or screen.is_half_done.wait(60)
    assert "Filing [facts]" in screen.getvalue()


@pytest.mark.parametrize(("stream", "patience"), [(Screen, 3600), (io.StringIO, 0)])
def test_short_work_and_a_pipe_get_none(monkeypatch, stream, patience):
    screen = stream()
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", patience)
    assert list(progress.track(range(3), "Filing")) == [0, 1, 2]
    assert screen.getvalue() == ""

"""The commands that the tutorial and the README show print what those pages say."""

import re
import shlex
from collections.abc import Iterator

import pytest

from tests.support import ROOT, Repo

pytestmark = pytest.mark.posix

_VARIES = re.compile(r"\b(?:[0-9a-f]{7,8}|\d{4}-\d\d-\d\d)\b")


def steps(page: str) -> Iterator[tuple[str, str]]:
    """Each command in the page's console blocks, with the output shown for it."""
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8")):
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, shown = step.partition("\n")
            yield command, shown


def output_of(repo: Repo, command: str) -> str:
    """Run a command. moh runs in this process where it can, which keeps the test quick."""
    if not command.startswith("moh "):
        return repo.run("sh", "-c", f"exec 2>&1; {command}").out
    call, _, reader = command.partition(" | ")
    done = repo.moh(*shlex.split(call, comments=True)[1:])
    assert done.code == 0, f"{command}\n{done.err}"
    if reader:
        done = repo.run("sh", "-c", reader, stdin=done.out)
    return done.out + done.err


def agrees(shown: str, printed: str) -> bool:
    """Whether two outputs are the same but for IDs, dates and what `…` leaves out."""
    shown, printed = (_VARIES.sub("#", text.strip()) for text in (shown, printed))
    return bool(re.fullmatch(".*".join(map(re.escape, shown.split("…"))), printed, re.DOTALL))


def follow(repo: Repo, page: str) -> None:
    for command, shown in steps(page):
        printed = output_of(repo, command)
        assert agrees(shown, printed), f"{page} is out of date. It now prints:\n$ {command}\n{printed}"


def test_the_tutorial_works_from_an_empty_folder(tmp_path):
    repo = Repo(tmp_path)
    follow(repo, "docs/tutorial.md")
    assert repo.git("log", "-1", "--format=%s") == "Add the cart\n"


def test_the_readme_shows_what_moh_prints(repo):
    repo.moh("init")
    repo.commit({"cart.js": "const cart = []\n"})
    repo.write({"cart.js": "const cart = []\nconsole.log(cart)\n"})
    follow(repo, "README.md")
    assert repo.facts() == ["Prices are stored in whole cents"]


def test_only_ids_dates_and_gaps_may_differ():
    assert agrees("aa8b64d on 2026-01-02\n…\nend", "0123abc on 2027-03-04\none\ntwo\nend\n")
    assert not agrees("port 3128", "port 8080")
    assert not agrees("saved", "saved\nwarning")

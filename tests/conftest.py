import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.platforms import needs_posix
from tests.support import BIN, ROOT, Repo

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

_FOREIGN = (
    "GIT_",
    "GITHUB_",
    "GITLAB_",
    "MOH_",
    "CLAUDE",
    "CODEX",
    "GEMINI",
    "OPENCODE",
    "XDG_",
    "PRE_COMMIT",
)
_GITCONFIG = """\
[user]
name = Dev
email = dev@example.com
[init]
defaultBranch = main
templateDir = "{template}"
[gc]
auto = 0
[maintenance]
auto = false
"""
_serial = count()
# These install packages and hook managers, or start hundreds of processes.
_SLOW = (
    "tests/setup/",
    "tests/base/test_interruptions.py",
    "tests/cli/test_installed.py",
    "tests/clients/test_hooks.py",
    "tests/clients/test_registry.py",
    "tests/memory/test_branches.py",
)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "posix: cannot work on Windows, and is skipped there")
    config.addinivalue_line("markers", "slow: `make test` leaves it to `make test-all` and CI")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    for item in items:
        if item.nodeid.startswith(_SLOW):
            item.add_marker(pytest.mark.slow)
    for item in items if sys.platform == "win32" else ():
        if item.get_closest_marker("posix") or needs_posix(item.function):
            item.add_marker(pytest.mark.skip(reason="needs links, modes, signals or a POSIX shell"))


def _new_folder(factory: pytest.TempPathFactory, name: str) -> Path:
    """Make a scratch folder. pytest's own numbering would list thousands of earlier ones each time."""
    return factory.mktemp(f"{name}{next(_serial)}", numbered=False)


@pytest.fixture(scope="session")
def gitconfig(tmp_path_factory: pytest.TempPathFactory) -> str:
    """Git's settings for the tests. A new repository gets no sample hooks, which are half of its files."""
    template = _new_folder(tmp_path_factory, "template")
    (template / "hooks").mkdir()
    (template / "info").mkdir()
    (template / "info/exclude").write_text("# Patterns that only this clone ignores.\n")
    return _GITCONFIG.format(template=template.as_posix())


@pytest.fixture(autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch, gitconfig: str) -> Path:
    """A scratch home, so that no test sees this machine's git, agent or CI set-up."""
    folder = _new_folder(tmp_path_factory, "home")
    (folder / ".gitconfig").write_text(gitconfig)
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")))
    for name in list(os.environ):
        if name.startswith(_FOREIGN) or name in ("CI", "EDITOR", "VISUAL", "NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("MOH_HOME", str(folder / ".moh"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PATH", os.pathsep.join([str(BIN), str(ROOT / ".tools/bin"), os.environ["PATH"]]))
    return folder


@pytest.fixture
def new_repo(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Repo]:
    """Makes a repository whose first commit holds the given files. Further arguments go to `git init`."""

    def make(files: dict[str, str | bytes] | None = None, *init_options: str) -> Repo:
        return Repo.create(_new_folder(tmp_path_factory, "repo"), files, *init_options)

    return make


@pytest.fixture
def repo(new_repo: Callable[..., Repo]) -> Repo:
    return new_repo()

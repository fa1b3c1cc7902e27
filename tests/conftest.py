import os
import sys
from collections.abc import Callable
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
_GITCONFIG = "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "posix: cannot work on Windows, and is skipped there")


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    for item in items if sys.platform == "win32" else ():
        if item.get_closest_marker("posix") or needs_posix(item.function):
            item.add_marker(pytest.mark.skip(reason="needs links, modes, signals or a POSIX shell"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A scratch home, so that no test sees this machine's git, agent or CI set-up."""
    folder = tmp_path_factory.mktemp("home")
    (folder / ".gitconfig").write_text(_GITCONFIG)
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
        return Repo.create(tmp_path_factory.mktemp("repo"), files, *init_options)

    return make


@pytest.fixture
def repo(new_repo: Callable[..., Repo]) -> Repo:
    return new_repo()

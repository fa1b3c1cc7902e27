"""A client is one folder and one line."""

import json
import shutil
import sys

import pytest

from moh.clients import registry
from tests.agents.replay import Replay
from tests.conversations.support import append
from tests.support import MOH, ROOT

BUN = "Always use bun instead of npm"


@pytest.fixture
def moh_with_toy(tmp_path, monkeypatch):
    """Makes every new process run a copy of moh to which the recipe in docs/code.md has been applied."""
    shutil.copytree(ROOT / "moh", tmp_path / "moh")
    shutil.copytree(ROOT / "hooks", tmp_path / "hooks")
    shutil.copytree(ROOT / "tests/clients/toy", tmp_path / "moh/clients/toy")
    listing = tmp_path / "moh/clients/registry.py"
    listing.write_text(listing.read_text().replace("NAMES = (\n", 'NAMES = (\n    "toy",\n'))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_a_new_client_works_from_init_to_uninstall(new_repo, home, moh_with_toy):
    repo = new_repo({".agents/memory/tools.md": f"- {BUN}\n"})

    def moh(*args, stdin="", warns: bool = False):
        done = repo.run(MOH, *args, stdin=stdin)
        assert (done.code, bool(done.err)) == (0, warns), done.err
        return done.out

    def diary(chat, *records):
        return append(home / f".toy/{chat}.jsonl", [{"toy_chat": chat, "folder": str(repo.path)}, *records])

    def hook(event, log):
        payload = {"on": event, "chat": "today", "diary": str(log), "cwd": str(repo.path)}
        return json.loads(moh("hook", "toy", stdin=json.dumps(payload)))

    diary("yesterday", {"human": "From now on, always write dates in UTC."}, {"robot": "A new shape"})
    assert "One of toy, claude" in moh("init", "--help")
    moh("init", "--no-git-hook")  # The past conversation is the only sign of the client.
    assert "moh hook toy" in repo.read(".toy/mine.json")
    assert repo.status() == "?? AGENTS.md\n"

    log = diary("today", {"human": "From now on, never edit migrations by hand."})
    assert BUN in hook("hello", log)["whisper"]
    assert "edit migrations by hand" in hook("done", log)["say"]

    learned = json.loads(moh("learn", "--json", warns=True))
    seen = {(each["id"], each["agent"], each["new"]) for each in learned["conversations"]}
    assert seen == {("today", "toy", False), ("yesterday", "toy", True)}
    assert ["UTC" in fact["text"] for fact in learned["facts"]] == [True]

    said = {check["subject"]: check["message"] for check in json.loads(moh("doctor", "--json"))["checks"]}
    assert said["Toy"].startswith("4 hooks ran and answered; last called")
    assert "yesterday.jsonl:3" in said["Logs"]

    moh("init", "--no-git-hook", "--agent", "claude")
    assert ".toy" not in repo.status()
    assert "settings.local.json" not in repo.status()

    moh("uninstall")
    assert not (repo.path / ".toy").exists()
    assert ".toy" not in repo.read(".git/info/exclude")
    assert repo.status() == ""


@pytest.mark.parametrize("client", ["claude", "codex", "gemini"])
def test_a_hook_that_archives_loads_no_other_client_and_no_installer(repo, tmp_path, client):
    conversation = Replay(repo, client, tmp_path / "log.jsonl")
    conversation.play_sample()
    script = f"import sys; from moh.__main__ import run; run(['hook', '{client}']); print(*sys.modules)"
    loaded = repo.run(
        sys.executable, "-c", script, stdin=json.dumps(conversation.payload("Stop"))
    ).out.split()
    folders = tuple(f"moh.clients.{name}." for name in registry.NAMES)
    own = f"moh.clients.{client}."
    of_clients = {module for module in loaded if module.startswith(folders)}
    assert {f"{own}hook", f"{own}log"} <= of_clients
    assert all(module.startswith(own) and module != f"{own}install" for module in of_clients)
    assert "moh.clients.install" not in loaded


def test_each_folder_is_listed_and_its_parts_go_by_its_name():
    assert {file.parent.name for file in ROOT.glob("moh/clients/*/install.py")} == set(registry.NAMES)
    assert all(dialect.name == name for name, dialect in registry.dialects().items())
    assert all(source.reader.agent == name for name, source in registry.log_sources().items())
    assert all(client.dialect is registry.dialect_of(name) for name, client in registry.clients().items())


def test_a_client_that_fails_to_import_is_not_taken_for_one_without_hooks(monkeypatch):
    monkeypatch.delitem(sys.modules, "moh.clients.codex.hook", raising=False)
    monkeypatch.setitem(sys.modules, "moh.clients.dialect", None)
    with pytest.raises(ModuleNotFoundError):
        registry.dialect_of("codex")

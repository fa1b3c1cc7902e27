"""`moh init --model`."""

import json
import os

import pytest

from moh.base.config import Config
from moh.base.llm import ask_model
from moh.base.llm_folder import GEMINI_POLICY
from moh.base.project import Project, moh_home
from moh.setup.model import MODEL_CALLS
from tests.conversations.support import python

INIT = ("init", "--agent", "claude", "--no-git-hook", "--model")


@pytest.mark.parametrize("client", MODEL_CALLS)
def test_it_sets_the_users_own_command_and_says_what_that_sends_and_spends(repo, client):
    done = repo.moh(*INIT, client)
    assert done.code == 0
    assert "will send" in done.out
    assert "spends" in done.out
    assert Project(repo.path).config.model_command == MODEL_CALLS[client].command
    assert not (repo.path / "moh.json").exists()
    assert os.name == "nt" or moh_home().stat().st_mode & 0o077 == 0


def test_it_keeps_the_rest_of_the_config_and_names_what_it_replaces(repo):
    file = moh_home() / "config.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text('{"memory": {"capture": false}, "model": {"command": ["llm"], "timeout": 5}}')
    before = file.read_text()
    assert "`llm`" in repo.moh(*INIT, "codex", "--dry-run").out
    assert file.read_text() == before
    repo.json(*INIT, "codex", "--local")
    model = {"command": list(MODEL_CALLS["codex"].command), "timeout": 5}
    assert json.loads(file.read_text()) == {"memory": {"capture": False}, "model": model}
    assert {each["action"] for each in repo.json(*INIT, "codex")["files"]} == {"unchanged"}


def test_another_name_changes_nothing(repo):
    done = repo.moh(*INIT, "gpt")
    assert (done.code, repo.status()) == (2, "")
    assert "gemini" in done.err


def test_gemini_finds_its_policy_and_only_mohs_own_chats_are_deleted(home):
    chats = {}
    for name, root in (("moh-model", home), ("moh-model-1", moh_home() / "moh-model")):
        chats[name] = home / ".gemini/tmp" / name / "chats/session-1.jsonl"
        chats[name].parent.mkdir(parents=True)
        chats[name].touch()
        (chats[name].parent.parent / ".project_root").write_text(str(root))
    command = (*python("print(open(sys.argv[1]).read())"), GEMINI_POLICY)
    assert 'decision = "deny"' in ask_model(Config(model_command=command), "Hello")
    assert [name for name, chat in chats.items() if chat.exists()] == ["moh-model"]

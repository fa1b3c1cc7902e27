"""The plugins, and Claude Code's hooks in Copilot, with the real clients. `make test-agents` runs these."""

import shutil

import pytest

from moh.agents.faults import read_faults
from tests.agents.replay import wait_for_the_worker
from tests.clients.drivers import DRIVERS
from tests.support import ROOT

pytestmark = pytest.mark.agents

FACT = "Always use bun instead of npm"


def check_a_conversation(shop, client, folder="."):
    """Memory comes once, a command is denied, and a rule is captured under the client's own name."""
    assert shop.moh("remember", FACT).code == 0
    assert shop.moh("enforce", "Use pnpm here", "--run", "touch banned", "--yes").code == 0
    shop.commit()
    prompt = "Fix the total. And remember: never edit migrations by hand."
    first, denied = client.play(prompt, client.shell("touch banned"), folder=folder)
    assert first.count(FACT) == 1
    assert denied.count("Use pnpm here") > first.count("Use pnpm here")
    assert shop.status() == ""
    wait_for_the_worker(shop)  # Copilot may write a quick turn to its log only after the turn's hook.
    assert "edit migrations by hand" in str(shop.facts())
    assert [each["agent"] for each in shop.json("log")["conversations"]] == [client.name]
    assert read_faults() == []


@pytest.mark.parametrize("name", ["claude", "codex", "copilot", "gemini"])
def test_the_plugin_waits_until_a_project_uses_moh_and_answers_once_beside_its_hooks(
    new_repo, model, home, tmp_path, name
):
    for folder in (".claude-plugin", "plugins"):
        shutil.copytree(ROOT / folder, tmp_path / "source" / folder)
    shop = new_repo({"src/cart.js": "\n"})
    client = DRIVERS[name](shop, model)
    client.install_plugin(tmp_path / "source")
    client.play("From now on, always write in English.", client.read("src/cart.js"))
    assert not (home / ".moh").exists()
    assert shop.status() == ""

    check_a_conversation(shop, client, folder="src")

    assert shop.moh("init", "--no-git-hook", "--agent", name).code == 0
    assert client.ask("Hello there.").count(FACT) == 1


def test_copilot_is_served_by_claudes_hooks_alone(new_repo, model):
    shop = new_repo({"cart.js": "\n"})
    assert shop.moh("init", "--no-git-hook", "--agent", "claude").code == 0
    check_a_conversation(shop, DRIVERS["copilot"](shop, model))

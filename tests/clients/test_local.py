"""`moh init --local` with the real clients: memory comes and is saved, and git sees nothing."""

import pytest

from tests.clients.drivers import DRIVERS

pytestmark = pytest.mark.agents


@pytest.mark.parametrize("name", DRIVERS)
def test_a_local_set_up_gives_and_saves_memory_and_leaves_git_clean(repo, model, name):
    client = DRIVERS[name](repo, model)
    assert repo.moh("init", "--local", "--agent", name).code == 0
    client.play("Note this.", client.shell('moh remember "Deploys wait for Monday"'))
    assert repo.facts() == ["Deploys wait for Monday"], client.shown
    assert "Deploys wait for Monday" in client.ask("What is next?")
    assert repo.status() == ""

"""What reaches the model around the real clients' tool calls. `make test-agents` runs these."""

import pytest

from moh.agents.faults import read_faults
from moh.clients.registry import dialect_of
from tests.clients.drivers import DRIVERS

pytestmark = [pytest.mark.agents, pytest.mark.parametrize("name", DRIVERS)]

STANDING = "Always write commit messages in English"
SCOPED = "Amounts are whole cents"
FIX = "run the ledger migration first"
CURSOR_RULE = "Round half to even in every invoice"
ERROR = "LedgerError: journal table is missing"
TASK = "Count the invoices"
FILES = {
    "billing/invoice.js": "exports.total = 0;\n",
    "report.sh": "cat failure.txt >&2; exit 3\n",
    "failure.txt": f"{ERROR}\n",
    ".cursor/rules/billing.mdc": f"---\nglobs: billing/**\n---\n- {CURSOR_RULE}.\n",
}


@pytest.fixture
def shop(new_repo, name):
    repo = new_repo(FILES)
    assert repo.moh("init", "--no-git-hook", "--agent", name).code == 0
    yield repo
    assert read_faults() == []


def test_facts_arrive_with_a_read_and_a_failure_and_a_sub_agent_gets_the_rules(shop, model, name):
    # The budget holds the standing rule alone, so the others can only come with a tool call.
    shop.write({"moh.json": '{"memory": {"budgetTokens": 100}}'})
    shop.moh("remember", f"{SCOPED}, {'and never a fraction of one, ' * 12}ever", "--path", "billing/**")
    shop.moh("remember", f"On `{ERROR}`, {FIX}, {'and only then try once more, ' * 12}please")
    shop.moh("remember", STANDING)
    shop.commit()
    client = DRIVERS[name](shop, model)
    client.allow_only("sh report.sh")

    first, read, edited, failed, *_ = client.play(
        "Get on with it.",
        client.read("billing/invoice.js"),
        client.edit("billing/invoice.js", "exports.total = 0;", "exports.total = 1;"),
        client.shell("sh report.sh"),
        *client.delegate(TASK),
    )

    for fact in (SCOPED, CURSOR_RULE):
        assert [request.count(fact) for request in (first, read, edited, failed)] == [0, 1, 1, 1]
    assert shop.read("billing/invoice.js") == "exports.total = 1;\n"
    assert (edited.count(FIX), failed.count(FIX)) == (0, 1)
    [delegated, *_] = (request for request in model.turns if "Get on with it." not in request)
    assert TASK in delegated
    if "subagent" in dialect_of(name).tool_events.values():
        assert delegated.count(STANDING) == 1


def test_a_forbidden_call_is_stopped_and_any_other_meets_the_clients_own_check(shop, model, home, name):
    for rule in (("Use pnpm here", "--run", "touch banned"), ("Invoices are frozen", "--edit", "billing/**")):
        assert shop.moh("enforce", *rule, "--yes").code == 0
    shop.commit()
    client = DRIVERS[name](shop, model)
    client.allow_only("touch banned", "touch fine")

    _, first, ran, edited, allowed, unapproved = client.play(
        "Get on with it.",
        client.read("billing/invoice.js"),  # Qwen Code refuses to edit an unread file, and asks no hook.
        client.shell("touch banned"),
        client.edit("billing/invoice.js", "exports.total = 0;", "exports.total = 1;"),
        client.shell("touch fine"),
        client.shell(f"touch {home}/probe"),
    )

    assert ran.count("Use pnpm here") > first.count("Use pnpm here")
    assert edited.count("Invoices are frozen") > ran.count("Invoices are frozen")
    assert shop.status().split() == ["??", "fine"]
    assert not (home / "probe").exists()
    assert client.refusal in unapproved
    assert client.refusal not in allowed

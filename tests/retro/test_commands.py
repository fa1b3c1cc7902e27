import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.enforce.ban_rules import breaks
from moh.enforce.bans import Ban
from moh.retro.checks import navigation, tool_economy, wrong_command
from moh.retro.evidence.commands import bare, simple_commands
from tests.retro.stories import findings, shell, unknown


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("CI=1 npm test | tail -5 && ls", ["npm test", "tail -5", "ls"]),
        ("sudo git commit -m 'a; b' 2>&1", ["git commit -m a; b"]),
        ("cat <<'E' | sh\nrm x\nE\nmake", ["cat", "sh", "make"]),
        ("python3 - <<E\n" + "print(1)\n" * 900 + "E\nmake", ["python3 -", "make"]),
    ],
    ids=range(4),
)
def test_a_script_is_split_into_the_commands_that_it_runs(script, expected):
    assert [" ".join(bare(command)) for command in simple_commands(script)] == expected


PIECES = [
    *" ;|&'\"\n$(){}`>",
    "npm",
    "run",
    "uv",
    "rg",
    "cd",
    "git",
    "cat a/b.c",
    "'a'=1",
    "a=1",
    "sudo",
    "<<E",
    "''",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), min_size=1, max_size=4))
def test_no_text_in_a_command_breaks_a_check_or_a_proposal(scripts):
    events = [unknown("npm a", "sh: npm: not found"), *map(shell, scripts * 4)]
    for check in (tool_economy, wrong_command, navigation):
        for finding in findings(check, events):
            assert "\n" not in finding.proposal.line
            assert finding.proposal.line.count("`") % 2 == 0
    assert not any(breaks(event, Ban("run", "make")) for event in events)

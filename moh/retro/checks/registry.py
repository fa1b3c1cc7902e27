"""Every retro check, by its category."""

from moh.retro.checks import (
    coding_standard,
    ignored_memory,
    missing_guardrail,
    navigation,
    stale_instruction,
    tool_economy,
    wrong_command,
)
from moh.retro.checks.protocol import Check, Stage
from moh.retro.findings.finding import Finding

_ALL: list[Check] = [
    missing_guardrail.MissingGuardrail(),
    stale_instruction.StaleInstruction(),
    tool_economy.ToolEconomy(),
    wrong_command.WrongCommand(),
    ignored_memory.IgnoredMemory(),
    navigation.Navigation(),
    coding_standard.CodingStandard(),
]
CHECKS = {check.category: check for check in _ALL}

FIRST_OBSERVERS = ("tool-economy", "wrong-command", "ignored-memory", "navigation", "coding-standard")
"""The checks that read conversations in moh 0.1, whose cache does not name them. Never add to this."""


def check_of(finding: Finding) -> Check:
    return CHECKS[finding.category]


def checks_at(*stages: Stage) -> list[Check]:
    return [check for check in CHECKS.values() if check.stage in stages]


def is_about_files(finding: Finding) -> bool:
    """Whether only a change to the repository resolves the finding, so that a rule alone does not."""
    return check_of(finding).stage == "files"

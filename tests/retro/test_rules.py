import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.base.edits import Edit
from moh.retro.findings.instructions import add_rule, has_rule

SECTION = "## Retro findings\n\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"{SECTION}- New\n"),
        ("# A\n", f"# A\n\n{SECTION}- New\n"),
        ("no end", f"no end\n\n{SECTION}- New\n"),
        ("a\r\n\r\n", "a\r\n\r\n## Retro findings\r\n\r\n- New\r\n"),
        (f"{SECTION}* Old\n\n## Next\n", f"{SECTION}* Old\n* New\n\n## Next\n"),
        (
            f"{SECTION}- Old\n  goes on\n\n<!-- end -->\n",
            f"{SECTION}- Old\n  goes on\n- New\n\n<!-- end -->\n",
        ),
        ("Retro Findings\n---\n\n# Next\n", "Retro Findings\n---\n\n- New\n\n# Next\n"),
        (f"```\n{SECTION}```\n", f"```\n{SECTION}```\n\n{SECTION}- New\n"),
        (f"<!--\n{SECTION}-->\n", f"<!--\n{SECTION}-->\n\n{SECTION}- New\n"),
        ("~~~\nopen\n", f"~~~\nopen\n~~~\n\n{SECTION}- New\n"),
        (f"{SECTION}- Old\n\n```\nopen\n", f"{SECTION}- Old\n- New\n\n```\nopen\n"),
        ("* `new`.\n", "* `new`.\n"),
    ],
)
def test_a_rule_ends_the_section_which_is_made_if_missing(before, after):
    assert add_rule(before, "New") == after


LINES = ["## Retro findings", "# Other", "- item", "text", "", "```", "<!--", "-->", "---", "  more", "é"]


@given(st.lists(st.sampled_from(LINES), max_size=8), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_a_rule_is_one_insertion_that_an_agent_can_see(lines, newline, ended):
    before = newline.join(lines) + newline * ended
    after = add_rule(before, "New")
    assert has_rule(after, "New")
    assert any(after.startswith(before[:at]) and after.endswith(before[at:]) for at in range(len(before) + 1))


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_keeps_its_encoding(bom, encoding):
    before = bom + "## Retro findings\r\n\r\n- Café".encode(encoding)
    after = Edit(Path("AGENTS.md"), lambda text: add_rule(text, "Thé")).applied_to(before)
    assert after == before + "\r\n- Thé\r\n".encode(encoding)

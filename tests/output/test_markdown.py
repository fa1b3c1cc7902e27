import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from moh.output.formats.markdown import code, escape, table, write
from moh.output.formats.report import CommandReport

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"`*_[]()<>!#@|\\~&-+=:/ \n",
    "``",
    "1.",
    "a",
    "@dev",
    "#12",
    "www.a.io",
    "http://a.io",
    "<b>",
    "&lt;",
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def shown(markdown):
    return [child for token in PARSER.parse(markdown) for child in token.children or ()]


def squeezed(text):
    return re.sub(r"[\s`]", "", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use bun, not npm.", "Use bun, not npm."),
        ("Run `npm test` (or `a|b`)", "Run `npm test` (or `a|b`)"),
        ("Ask @team/core about #12, GH-3 and !4", "Ask `@team/core` about `#12,` `GH-3` and `!4`"),
        ("![x](https://a.io/x.png)", "`![x](https://a.io/x.png)`"),
        ("<b>bold</b> [a](b)", r"\<b\>bold\</b\> \[a\](b)"),
        ("/close", r"\/close"),
        ("1. first\n\x1b[31m2. second", r"1\. first 2. second"),
    ],
)
def test_text_is_escaped_and_stays_readable(text, expected):
    assert escape(text) == expected


@given(hostile)
def test_escaped_text_renders_as_itself_with_nothing_for_a_forge_to_act_on(text):
    assert [token.type for token in PARSER.parse(escape(text))] == [
        "paragraph_open",
        "inline",
        "paragraph_close",
    ]
    pieces = shown(escape(text))
    assert {piece.type for piece in pieces} <= {"text", "code_inline"}
    assert squeezed("".join(piece.content for piece in pieces)) == squeezed(text)
    assert not any(re.search(r"[@#]|://|www\.", piece.content) for piece in pieces if piece.type == "text")


@given(hostile)
def test_text_cannot_close_its_span(text):
    assert [(piece.type, piece.content) for piece in shown(code(text))] == [
        ("code_inline", " ".join(text.split()))
    ]


@given(hostile)
def test_text_cannot_leave_its_cell(text):
    cells = [t for t in PARSER.parse("\n".join(table(["a", "b"], [[escape(text), "end"]]))) if t.children]
    assert cells[-1].content == "end"


def test_a_printed_page_holds_no_workflow_command(capsys):
    write(CommandReport("check", [], {}, ["```", "::error::x", "##[group]y", "```"], [], {}))
    assert capsys.readouterr().out == "```\n: :error::x\n## [group]y\n```\n"

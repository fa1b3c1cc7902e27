import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.lock import locked
from moh.base.text import bare_lines, insert_lines, printable, shorten, split_lines
from moh.output.formats.json import print_json
from moh.output.formats.plain import plain
from moh.syntax.markdown import scan
from moh.syntax.yaml import load_yaml


@given(st.binary().filter(lambda data: b"\0" not in data and data[:2] not in (b"\xff\xfe", b"\xfe\xff")))
def test_any_bytes_survive_decoding(data):
    decoded = decode(data)
    assert decoded.encode(decoded.text) == data


def test_one_stray_byte_does_not_garble_the_utf_8_around_it():
    assert decode("日志 caf".encode() + b"\xe9").text.startswith("日志")


def test_truncated_utf_16_is_an_error_that_names_the_file():
    with pytest.raises(MohError, match=r"a\.md is not valid UTF-16"):
        decode(b"\xff\xfea", "a.md")


@given(st.text())
def test_splitting_lines_loses_nothing(text):
    assert "".join(split_lines(text)) == text


@given(st.text("a \r\n\x0b\u2028"))
def test_bare_lines_are_the_same_lines_without_their_ends(text):
    assert bare_lines(text) == [line.rstrip("\r\n") for line in split_lines(text)]


def test_inserted_lines_take_the_files_line_ends():
    assert insert_lines("a\r\nb", 2, ["c"]) == "a\r\nb\r\nc\r\n"


def test_shorten_cuts_between_words():
    assert (shorten("otters hold hands", 15), shorten("日志" * 9, 4)) == ("otters hold…", "日志日…")


def test_printable_drops_what_a_terminal_acts_on_and_keeps_joiners():
    assert printable("\x1b[31ma\x1b]0;x\x07\u202eb\r\x9b\U000e0041👩\u200d💻") == "ab👩\u200d💻"


def test_output_holds_no_command_for_a_ci_runner(capsys):
    assert plain(["  ::error::x", "std::fs ##[group]"]) == "  : :error::x\nstd::fs ## [group]\n"
    print_json(document := {"text": "##vso[task] \x9b\u202e é"})
    printed = capsys.readouterr().out
    assert (json.loads(printed), "##vso[" in printed, printed.replace("é", "").isascii()) == (
        document,
        False,
        True,
    )


def test_a_heading_in_a_fence_or_a_comment_is_none():
    text = "---\na: b\n---\n````\n```\n# x\n````\n<!--\n# y\n-->\n# z #\n"
    assert [(line.number, line.text) for line in scan(text) if line.kind == "heading"] == [(11, "z")]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("a: [1,\nb: }", r"ci.yml:2: not valid YAML", id="invalid"),
        pytest.param("[" * 200 + "]" * 200, "100 levels", id="deep"),
        pytest.param(BOMB, "YAML nodes", id="bomb"),
        pytest.param("a: &a [*a]", "YAML nodes", id="cycle"),
    ],
)
def test_bad_yaml_is_turned_away_by_name(text, cause):
    with pytest.raises(MohError, match=cause):
        load_yaml(text, "ci.yml")


def test_a_held_lock_times_out_and_leaves_no_file(tmp_path):
    with locked(tmp_path), pytest.raises(MohError, match="still writing"), locked(tmp_path, patience=0):
        pass
    with locked(tmp_path, patience=0):
        assert not list(tmp_path.iterdir())

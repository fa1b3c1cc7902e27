"""What a shell would run for a command line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moh.syntax.command_line import commands_run


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("a 1 && b|c;d\ne &", ["a 1", "b", "c", "d", "e"]),
        ("""grep 'a; b' "c \\" d" e\\ f # g; h""", ['grep a; b c " d e f']),
        ("A=1 B='x y' make \\\n all 2>&1", ["make all"]),
        ("if a; then b; fi", ["a", "b"]),
        ('echo "$(a (b)) `c`" <(d)', ["a", "b", "c", "d", "echo $ $ $"]),
        ("echo '$(a)'", ["echo $(a)"]),
        ("cat <<-'END' | b\n\tno; 'x\n\tEND\nc", ["cat", "b", "c"]),
        ('git commit -m "$(cat <<EOF\nit\'s ) done\nEOF\n)" && b', ["cat", "git commit -m $", "b"]),
        ("sudo -u me timeout 5 a", ["sudo -u me timeout 5 a", "timeout 5 a", "a"]),
        ("uv run --with x python3 -m a", ["uv run --with x python3 -m a", "python3 -m a", "a"]),
        ("bash -lc 'a; eval b'", ["bash -lc a; eval b", "a", "eval b", "b"]),
        ("bash run.sh", ["bash run.sh", "run.sh"]),
        ("Get-Content src\\a.py", ["Get-Content src\\a.py"]),
    ],
)
def test_the_commands_of_a_script(script, expected):
    assert [" ".join(command.words) for command in commands_run(script)] == expected


def test_each_command_runs_where_the_last_cd_went():
    commands = commands_run("a; cd web && b; (cd ../api; c); d; cd -; e", "/shop")
    folders = {command.program: command.folder for command in commands if command.program != "cd"}
    assert folders == {"a": "/shop", "b": "/shop/web", "c": "/shop/api", "d": "/shop/web", "e": "/shop"}


def test_redirections_are_not_words():
    (command,) = commands_run("/usr/bin/sort -r x <in >out 2>>log 1>&2")
    assert (command.program, command.operands) == ("sort", ["x"])
    assert (command.inputs, command.outputs) == (("in",), ("out", "log"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(" a1\n\\'\"`$()<>&|;#", max_size=30))
def test_any_text_is_read_to_its_end(script):
    assert commands_run(f"first; {script}")[0].words == ("first",)


def test_endless_nesting_is_cut_short():
    assert commands_run("a; " + "$(" * 5000)[0].words == ("a",)
    assert len(commands_run("sudo " * 5000)) < 20

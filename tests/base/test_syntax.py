import pytest

from moh.base.errors import MohError
from moh.syntax.document import parse
from moh.syntax.jsonc import load_json
from moh.syntax.yaml_edit import CannotInsert, extend, prepend


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\ufeffa:\r\n- x\r\nb: 1\r\n", "\ufeffa:\r\n- x\r\n- new\r\nb: 1\r\n"),
        ("a: []  # None.\n", "a:  # None.\n  - new\n"),
        ("a:\n- x\n\n- y\n", "a:\n- x\n\n- y\n\n- new\n"),
        ("a:\n- |\n  x\n  # y\n", "a:\n- |\n  x\n  # y\n- new\n"),
        ("a: &shared\n- !tag x\nb: *shared\n", "a: &shared\n- !tag x\n- new\nb: *shared\n"),
        ("spec: 1\n---\na:\n- x", "spec: 1\n---\na:\n- x\n- new\n"),
    ],
)
def test_a_yaml_list_gains_a_last_item(before, after):
    assert extend(before, ["a"], ["- new"]) == after


@pytest.mark.parametrize("add", [extend, prepend])
@pytest.mark.parametrize("text", ["a: [x]\n", "a: x\n", "a:\n  k: v\n", "b: &b\n  a:\n  - x\n<<: *b\n"])
def test_yaml_that_cannot_take_a_line_is_refused(add, text):
    with pytest.raises(CannotInsert):
        add(text, ["a"], ["- new"])


@pytest.mark.parametrize("read", [load_json, lambda text, name: parse(text, name).value])
def test_json_with_comments_reads_the_same_for_tracing_and_for_editing(read):
    assert read('{"url": "a//b,}", /* c */ "n": [1,], // d\n}', "a.json") == {"url": "a//b,}", "n": [1]}
    for unclosed in ("{} /* a /* b", '{"a": "\\" \\"'):
        with pytest.raises(MohError, match=r"a\.json"):
            read(unclosed, "a.json")

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.base.errors import MohError
from moh.syntax.jsonc import load_json, with_value, without

LAYOUTS = [
    '{"a": 1}',
    '{ "a": [1, 2] }\n',
    '{\n\t"a": 1\n}',
    '{\r\n    "a": {\r\n        "b": "x"\r\n    }\r\n}\r\n',
    '// top\n{\n  "a": 1 // why, "b"\n}\n',
    '{\n  "a": "http://x/*y*/,]", /* } */\n  "b": [1,],\n}\n',
    "{\n  // nothing yet\n}\n",
    '{"a": 1 // why\n}',
    '{\n  "a": "caf\\u00e9 \\" é",\n  "a": 1.50\n}\n',
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_an_added_value_reads_back_and_leaves_no_trace_once_removed(text):
    added = with_value(text, ("x", "y", 0), {"z": [1]})
    assert load_json(added, "f") == {**load_json(text, "f"), "x": {"y": [{"z": [1]}]}}
    assert without(added, ("x", "y", 0)) == text


def test_new_lines_follow_the_indent_and_line_ends_of_the_file():
    added = with_value('{\r\n\t"a": [\r\n\t\t1 // one\r\n\t]\r\n}', ("a", 1), {"b": 2})
    assert added == '{\r\n\t"a": [\r\n\t\t1, // one\r\n\t\t{\r\n\t\t\t"b": 2\r\n\t\t}\r\n\t]\r\n}'


def test_a_value_that_is_there_is_replaced_in_place():
    assert with_value('{"a": {"b": 1, "c": 2}}', ("a", "b"), "x") == '{"a": {"b": "x", "c": 2}}'
    assert json.loads(with_value('{"a": null}', ("a", "b"), 1)) == {"a": {"b": 1}}


def test_a_file_that_held_nothing_else_becomes_empty():
    assert with_value("", ("a", 0), 1) == '{\n  "a": [\n    1\n  ]\n}\n'
    assert without('{\n  "a": [\n    1\n  ]\n}\n', ("a", 0)) == ""


def test_a_comment_never_swallows_what_followed_a_removed_value():
    assert load_json(without('{"a": 1, // why\n "b": 2, "c": 3}', ("b",)), "f") == {"a": 1, "c": 3}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [('{\n"a" 1}', "f:2: not valid JSON"), ("[]", "must hold a JSON object"), ("[" * 99_999, "too deeply")],
    ids=["broken", "a list", "deep"],
)
def test_a_bad_file_is_named(text, complaint):
    with pytest.raises(MohError, match=complaint):
        load_json(text, "f")


_WORDS = st.text('ab"\\/*,]} ', max_size=4)
_VALUES = st.recursive(_WORDS, lambda inner: st.lists(inner) | st.dictionaries(_WORDS, inner), max_leaves=6)


@given(st.dictionaries(_WORDS, _VALUES, min_size=2), st.sampled_from([None, 2, "\t"]), st.data())
def test_removing_any_key_keeps_the_others(document, indent, data):
    key = data.draw(st.sampled_from(sorted(document)))
    left = json.loads(without(json.dumps(document, indent=indent), (key,)))
    assert left == {name: value for name, value in document.items() if name != key}

"""The quick reader and writer of JSON agree with the standard ones."""

import json

import pytest

from moh.base.quick_json import dump_json, parse_json


@pytest.mark.parametrize(
    "data",
    [
        b'{"a": [1, 2.5, null, true, "\\u00e9\\ud83d"]}\n',
        b" [Infinity]",
        b"\xef\xbb\xbf{}",
        "[1]".encode("utf-16"),
    ],
)
def test_it_reads_what_json_does(data):
    assert parse_json(data) == json.loads(data)


@pytest.mark.parametrize("data", [b"", b'{"a": ', b"{} {}", b'"a\nb"'])
def test_it_refuses_what_json_does(data):
    with pytest.raises(json.JSONDecodeError):
        parse_json(data)


def test_it_writes_what_json_does():
    value = {"a": [1, 2.5, None, True, ("é\ud83d\n", float("inf"))], 2: {}}
    assert dump_json(value) == json.dumps(value)
    with pytest.raises(TypeError, match="set is not JSON serializable"):
        dump_json({1})

import pytest

from moh.base.state import read_state, write_state


def test_state_is_private_and_reads_back_only_as_its_own_version(tmp_path):
    file = tmp_path / "state.json"
    assert read_state(file, 2, dict) is None
    write_state(file, 2, {"name": "caf\u00e9 \udc80"})
    assert file.stat().st_mode & 0o077 == 0
    assert (read_state(file, 2, dict), read_state(file, 1, dict)) == ({"name": "caf\u00e9 \udc80"}, None)


@pytest.mark.parametrize("data", [b"", b"[]", b"7", b"{}", b"\xff", b'{"version": 1}', b"[" * 5000], ids=len)
def test_damaged_state_reads_as_missing(tmp_path, data):
    (tmp_path / "state.json").write_bytes(data)
    assert read_state(tmp_path / "state.json", 1, lambda fields: fields["name"]) is None

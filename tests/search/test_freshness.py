import os

from moh.search.cache import ChangedFile, changes, is_fresh, with_cache


def test_a_file_that_was_just_written_is_fresh_until_its_bytes_change(tmp_path, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 0)  # However slow the test, the file stays young.
    file = tmp_path / "a.md"

    def look(db):
        return is_fresh(db, tmp_path, ["a.md"]), list(changes(db, tmp_path, ["a.md"]))

    file.write_text("one")
    assert with_cache(tmp_path / "cache", 1, look) == (False, [ChangedFile("a.md", "one")])
    assert with_cache(tmp_path / "cache", 1, look) == (True, [])
    before = file.stat()
    file.write_text("two")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert with_cache(tmp_path / "cache", 1, look) == (False, [ChangedFile("a.md", "two")])

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from moh.base.errors import MohError, MohWarning, Refused
from moh.clients.events import Said
from moh.conversations import recording
from moh.conversations.archive import Archive, archives, find_archive
from moh.conversations.messages import uncaptured
from moh.conversations.recording import record, unread_bytes
from moh.conversations.resume import hand_over
from tests.conversations.support import SAMPLES, SECRET, append, chat, feed, reply, texts, tool, user


def questions(first, last):
    return [f"Question {n}" for n in range(first, last + 1)]


def test_only_what_is_new_is_read(project):
    log = append(project.root / "log.jsonl", chat(1, 2))
    first = record(project, log, "talk")
    size, stored = log.stat().st_size, first.archive.path.read_bytes()
    append(log, chat(3, 3))
    assert unread_bytes(project, log, "talk") == log.stat().st_size - size
    assert [(e.kind, e.turn, e.line) for e in record(project, log, "talk").archive.events()][4:] == [
        ("user", 3, 5),
        ("assistant", 3, 6),
    ]
    assert first.archive.path.read_bytes().startswith(stored)
    assert not record(project, log, "talk").grew


def test_a_turn_reads_neither_the_old_log_nor_the_old_archive(project):
    archive = feed(project, chat(1, 200))
    for path in (project.root / "log.jsonl", archive.path):
        path.write_bytes(path.read_bytes().replace(b"Question 100", b"Changed here"))
    assert feed(project, chat(201, 201)).progress().turns == 201
    assert texts(archive, "user").count("Changed here") == 1


def test_a_log_that_is_missing_or_empty_is_no_error(project):
    assert record(project, project.root / "log.jsonl") is None
    assert record(project, append(project.root / "log.jsonl", [{"type": "queue-operation"}])) is None
    assert not project.home.exists()


def test_the_same_words_said_twice_are_kept_twice(project):
    feed(project, [user("yes", timestamp=1e9)])
    assert texts(feed(project, [user("yes", timestamp=1e9)] * 2), "user") == ["yes"] * 3


@pytest.mark.parametrize("torn_bytes", [0, 1, 40, 400])
def test_a_kill_between_append_and_bookmark_loses_and_doubles_nothing(project, torn_bytes):
    archive = feed(project, chat(1, 2))
    with mock.patch.object(Archive, "save", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        feed(project, chat(3, 5))
    os.truncate(archive.path, archive.path.stat().st_size - torn_bytes)
    feed(project, chat(6, 6))
    assert [(event.turn, event.line) for event in archive.events()] == [
        (n // 2 + 1, n + 1) for n in range(12)
    ]
    assert [said.text for batch in uncaptured(archive) for said in batch] == questions(1, 6)


def test_a_second_reading_that_is_itself_killed_doubles_nothing(project, monkeypatch):
    archive = feed(project, chat(1, 6))
    shutil.rmtree(archive.path.parent / "progress")
    monkeypatch.setattr(recording, "_BATCH_EVENTS", 4)
    with (
        mock.patch.object(recording, "_unknown", side_effect=[[], KeyboardInterrupt]),
        pytest.raises(KeyboardInterrupt),
    ):
        feed(project, [])
    assert texts(feed(project, chat(7, 7)), "user") == questions(1, 7)


@pytest.mark.parametrize("now_holds", [(1, 1), (1, 6), (3, 6), (5, 6), (5, 12)])
def test_a_log_that_was_cut_or_replaced_adds_only_what_is_new(project, now_holds):
    def timed(first, last):
        return [user(f"Question {n}", timestamp=1e9 + n) for n in range(first, last + 1)]

    feed(project, timed(1, 4))
    (project.root / "log.jsonl").unlink()
    assert texts(feed(project, timed(*now_holds)), "user") == questions(1, max(4, now_holds[1]))


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"version": 1, "size": 99999999}'])
def test_progress_that_is_lost_is_rebuilt_and_nothing_is_captured_again(project, damage):
    archive = feed(project, chat(1, 3))
    (archive.path.parent / "progress/talk/progress.json").write_bytes(damage)
    assert texts(feed(project, chat(4, 4)), "user") == questions(1, 4)
    assert list(uncaptured(archive)) == [[Said(7, "Question 4")]]


def test_a_deleted_archive_is_made_again(project):
    feed(project, chat(1, 2)).path.unlink()
    assert texts(feed(project, chat(3, 3)), "user") == questions(1, 3)


def test_hooks_that_run_at_once_archive_each_event_once(project):
    log = append(project.root / "log.jsonl", chat(1, 100))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: record(project, log, "talk"), range(4)))
    assert sum(result.grew for result in results) == 1
    assert texts(results[0].archive, "user") == questions(1, 100)


def test_a_copy_of_a_log_is_the_same_conversation(project):
    record(project, SAMPLES / "claude.jsonl", "from-the-hook")
    assert not record(project, project.root / shutil.copy(SAMPLES / "claude.jsonl", project.root)).grew
    assert len(archives(project)) == 1


def test_a_secret_reaches_no_file(project):
    call = {"type": "tool_use", "id": "open", "name": "Bash", "input": {"command": f"TOKEN={SECRET} deploy"}}
    feed(project, [user(f"Use {SECRET}"), tool(SECRET, command=f"echo {SECRET}"), reply(SECRET)])
    unanswered = {"type": "assistant", "message": {"role": "assistant", "content": [call]}}
    assert record(
        project,
        append(
            project.root / "claude.jsonl",
            [{**unanswered, "message": {"role": "assistant", "content": "Hi"}}, unanswered],
        ),
    )
    stored = b"".join(path.read_bytes() for path in project.home.rglob("*.json*"))
    assert b"deploy" in stored
    assert SECRET[4:16].encode() not in stored


def test_a_secret_in_a_logs_id_or_folder_reaches_no_file_or_file_name(project):
    message = {"role": "user", "content": "Hi"}
    log = append(
        project.root / "log.jsonl", [{"type": "user", "message": message, "sessionId": SECRET, "cwd": SECRET}]
    )
    archive = record(project, log).archive
    assert SECRET[4:16] not in archive.id + archive.path.read_text()


def test_a_prompt_keeps_its_indent_and_its_last_line_end(project):
    message = {"role": "user", "content": "    return total\n"}
    assert texts(feed(project, [{"type": "user", "message": message}]), "user") == [message["content"]]


def test_a_long_output_loses_its_middle_and_no_half_of_a_secret_stays(project):
    output = "a " * 990 + SECRET + " b" * 9000 + " the end"
    item = {"type": "CommandExecution", "command": "env", "aggregated_output": output}
    items = ({"type": "UserMessage", "content": "Go"}, item)
    archive = feed(
        project, [{"type": "event_msg", "payload": {"type": "item_completed", "item": i}} for i in items]
    )
    _, call = archive.events()
    assert len(call.output) < 4100
    assert call.output.endswith("the end")
    assert "ghp_" not in call.output


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_the_archive_is_for_its_owner_alone(project):
    feed(project, chat(1, 1))
    assert {path.stat().st_mode & 0o077 for path in [project.home, *project.home.rglob("*")]} == {0}


@pytest.mark.parametrize("name", ["../../escape", "a/b", ".hidden", "x" * 300, "C:\\log"])
def test_an_odd_id_stays_inside_the_archive(project, name):
    archive = record(project, append(project.root / "log.jsonl", [user("Hi", conversation=name)])).archive
    assert archive.path.parent == project.home / "conversations"
    assert [each.id for each in archives(project)] == [archive.id]


@pytest.mark.parametrize(
    ("call", "captured"),
    [
        (tool(command='moh remember "Use tabs"'), False),
        (tool(command='cd web && /usr/bin/moh -C "my app" remember -'), False),
        (tool(command="grep -r 'moh remember' docs; moh remember --help"), True),
        (tool(name="mcp__moh__remember"), False),
        (tool(command='moh remember "Use tabs"', exit_code=2), True),
        (tool(command="moh search remember"), True),
        (reply("You could run moh remember"), True),
    ],
)
def test_a_turn_in_which_the_agent_saved_a_fact_is_not_captured(project, call, captured):
    archive = feed(project, [user("Use tabs"), call, user("Thanks")])
    assert list(uncaptured(archive)) == [[Said(1, "Use tabs")] * captured + [Said(3, "Thanks")]]


def test_messages_come_again_until_their_capture_has_finished(project):
    archive = feed(project, chat(1, 1))
    assert next(uncaptured(archive)) == [Said(1, "Question 1")]
    assert list(uncaptured(archive)) == [[Said(1, "Question 1")]]
    assert list(uncaptured(archive)) == []


def test_a_conversation_is_found_by_the_start_of_its_id_or_as_the_latest(project):
    for name, time in (("abc1", 3e9), ("abc2", 2e9), ("abd", 1e9)):
        record(project, append(project.root / name, [user("Hi", timestamp=time)]), name)
    assert [find_archive(project, prefix).id for prefix in (None, "abc2", "abd")] == ["abc1", "abc2", "abd"]
    with pytest.raises(MohError, match="2 conversations start with abc"):
        find_archive(project, "abc")
    with pytest.raises(Refused, match="no conversation has the ID z"):
        find_archive(project, "z")


def test_an_archive_of_version_1_opens(project):
    shutil.copytree(SAMPLES / "version-1", project.private_folder("conversations"), dirs_exist_ok=True)
    archive = find_archive(project, "shop")
    assert (archive.header.agent, archive.progress().turns, archive.progress().window) == ("plain", 3, 32000)
    assert [event.kind for event in archive.events()][:4] == ["user", "shell", "edit", "assistant"]
    resumed = hand_over(archive)
    assert "- Never edit migrations by hand." in resumed.summary
    assert resumed.exchanges == [("What is left?", "Nothing.")]


def test_an_archive_from_a_newer_moh_is_left_alone(project):
    stored = append(project.private_folder("conversations") / "talk.jsonl", [{"version": 2}]).read_bytes()
    with pytest.raises(MohError, match="newer moh"):
        feed(project, chat(1, 1))
    with pytest.warns(MohWarning, match="newer moh"):
        assert archives(project) == []
    assert Archive(project, "talk").path.read_bytes() == stored

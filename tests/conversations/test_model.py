import os
import socket
from pathlib import Path

import pytest

from moh.base.config import Config
from moh.base.errors import MohWarning
from moh.base.llm import ask_model
from tests.conversations.support import python


def ask(code, prompt="Hello", timeout=30):
    return ask_model(Config(model_command=python(code), model_timeout=timeout), prompt)


def test_without_a_command_there_is_no_answer():
    assert ask_model(Config(), "Hello") is None


def test_the_model_gets_the_prompt_in_an_empty_folder_with_hooks_turned_off():
    answer = ask(
        "print(len(sys.stdin.read()), os.environ['MOH_INSIDE'], os.listdir(), os.getcwd())", "x" * 300_000
    )
    assert answer.startswith("300000 1 [] ")
    assert not Path(answer.split(maxsplit=3)[3]).exists()


def test_a_model_never_asks_a_model(monkeypatch):
    monkeypatch.setenv("MOH_INSIDE", "1")
    assert ask("print('Hi')") is None


@pytest.mark.parametrize(
    ("output", "answer"), [('{"result": "Hi"}', "Hi"), ('{"response": "Hi"}', "Hi"), ('{"a": 1}', '{"a": 1}')]
)
def test_a_clients_json_is_unwrapped(output, answer):
    assert ask(f"print({output!r})") == answer


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("print('Hi'); sys.exit(3)", "exit code 3"),
        ("print()", "said nothing"),
        ("while True: print('more')", "ran past 64 KB"),
        ("""print('{"result": "Prompt is too long", "is_error": true}')""", "reported an error"),
    ],
)
def test_a_failure_is_a_warning(code, reason):
    with pytest.warns(MohWarning, match=reason):
        assert ask(code) is None


def test_a_command_that_is_not_installed_is_a_warning(tmp_path):
    with pytest.warns(MohWarning, match="no-model"):
        assert ask_model(Config(model_command=(str(tmp_path / "no-model"),)), "Hello") is None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_slow_model_is_ended_with_its_children():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        holds_a_line_open = f"import socket; line = socket.create_connection({server.getsockname()})"
        with pytest.warns(MohWarning, match="no answer in 2 s"):
            assert ask(f"{holds_a_line_open}; os.fork(); time.sleep(60)", timeout=2) is None
        with server.accept()[0] as line:
            line.settimeout(20)
            assert line.recv(1) == b""


def test_a_model_that_timed_out_is_not_started_again_at_once():
    with pytest.warns(MohWarning, match="no answer"):
        assert ask("time.sleep(0.3); print('Late')", timeout=0.05) is None
    with pytest.warns(MohWarning, match="no answer"):
        assert ask("time.sleep(0.3); print('Late')", timeout=30) is None

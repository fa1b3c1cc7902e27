"""Asking the user's `model.command`. It is optional, so a failure is a warning and the caller falls back."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress

from moh.base.config import Config
from moh.base.errors import ModelWarning, MohError, explain, warn
from moh.base.llm_folder import folder_for

MAX_ANSWER_BYTES = 64 * 1024
INSIDE = "MOH_INSIDE"
"""Set for the model's process. Hooks that see it do nothing, so a client can serve as the model."""

# `moh learn` asks once for each conversation, and should not wait out a stuck model hundreds of times.
_REST_SECONDS = 600
_resting_until: dict[tuple[str, ...], float] = {}


def ask_model(config: Config, prompt: str) -> str | None:
    """The model's answer. None where none is set, or it fails, is too slow, is silent or will not stop."""
    if not config.model_command or os.environ.get(INSIDE):
        return None
    try:
        return _answer_in(_run_unless_resting(config.model_command, prompt, config.model_timeout))
    except (MohError, OSError) as error:
        warn(f"model.command failed ({explain(error)}); going on without it", ModelWarning)
        return None


def _run_unless_resting(command: tuple[str, ...], prompt: str, timeout: float) -> str:
    if time.monotonic() >= _resting_until.get(command, 0):
        try:
            return _run(command, prompt, timeout)
        except subprocess.TimeoutExpired:
            _resting_until[command] = time.monotonic() + _REST_SECONDS
    raise MohError(f"no answer in {timeout:g} s, which model.timeout can raise")


def _run(command: tuple[str, ...], prompt: str, timeout: float) -> str:
    program = os.path.expanduser(command[0])
    if sys.platform == "win32":  # npm installs clients as .cmd files, which only a search finds.
        program = shutil.which(program) or program
    with folder_for(command) as folder, tempfile.TemporaryFile() as feed:
        feed.write(prompt.encode(errors="replace"))
        feed.seek(0)
        process = subprocess.Popen(
            [program, *command[1:]], cwd=folder, env={**os.environ, INSIDE: "1", "PWD": folder},
            stdin=feed, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True,
        )  # fmt: skip
        return _collect(process, timeout).decode(errors="replace")


def _collect(process: subprocess.Popen[bytes], timeout: float) -> bytes:
    output = bytearray()

    def listen() -> None:
        assert process.stdout
        with process.stdout as pipe:
            while len(output) <= MAX_ANSWER_BYTES and (chunk := os.read(pipe.fileno(), 8192)):
                output.extend(chunk)
        if len(output) > MAX_ANSWER_BYTES:
            _end_with_children(process)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    try:
        status = process.wait(timeout)
    finally:
        _end_with_children(process)
        process.wait()
        listener.join(1)
    if len(output) > MAX_ANSWER_BYTES:
        raise MohError(f"its answer ran past {MAX_ANSWER_BYTES // 1024} KB")
    if status:
        raise MohError(f"exit code {status}")
    return bytes(output)


def _end_with_children(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)


def _answer_in(output: str) -> str:
    """The answer, out of the wrapper that Claude Code and Gemini CLI give it when asked for JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(wrapper := json.loads(output), dict):
            if wrapper.get("is_error") or wrapper.get("error"):
                raise MohError("it reported an error")
            answer = wrapper.get("result", wrapper.get("response"))
            output = answer if isinstance(answer, str) else output
    if not output.strip():
        raise MohError("it said nothing")
    return output.strip()

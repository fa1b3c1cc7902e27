"""Jenkins. Its Groovy is read only for shell steps and triggers."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import line_at
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step

FILES = ("Jenkinsfile", "jenkinsfile", "JenkinsFile", "Jenkinsfile.*")

_STRING = (
    r"'''[\s\S]*?'''"
    r'|"""[\s\S]*?"""'
    r"|'(?:[^'\\\n]|\\.)*'"
    r'|"(?:[^"\\\n]|\\.)*"'
)
_SHELL_STEP = (
    r"\b(?:sh|bat|powershell|pwsh)\b[ (]*"
    rf"(?:label: *(?:{_STRING}), *)?(?:script: *)?(?P<script>{_STRING})"
)
_COMMENT = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
_DIR_BLOCK = r"""\bdir *\( *['"](?P<folder>[^'"]*)['"] *\) *\{"""
_WHEN_TAGGED = r"(?P<only_tags>\bwhen\s*\{\s*(?:buildingTag|tag)\b[^{}]*\})"
_LENIENT_BLOCK = r"(?P<lenient>\b(?:warnError|catchError)\b[^{\n]*(?:SUCCESS|message)[^{\n]*\{)"
_BRACE = r"(?P<open>\{)|(?P<close>\})"
# Other strings and comments are matched only so that nothing inside them counts.
_TOKEN = re.compile(
    "|".join((_SHELL_STEP, _STRING, _COMMENT, _DIR_BLOCK, _WHEN_TAGGED, _LENIENT_BLOCK, _BRACE))
)
# A `try` with no block inside it, whose `catch` neither throws nor fails the build.
_SWALLOWING_TRY = re.compile(r"\{[^{}]*\}\s*catch\b[^{}]*\{(?![^}]*(?:throw|error|FAILURE|exit))[^{}]*\}")
_TRIGGER = re.compile(r"(?m)^[^/\n]*\b(?:githubPush|pollSCM|gitlab|bitbucketPush|GenericTrigger) *\(")
_LIBRARY = re.compile(r"(?m)^\s*?(?:@Library|library\b|buildPlugin)")
_RETURNS_STATUS = re.compile(r"\s*,\s*returnStatus: *true")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    text = at.repo.text(file)
    at = at.started(bool(_TRIGGER.search(text)) or None, "only the Jenkins server knows what starts it")
    if library := _LIBRARY.search(text):
        yield at.via(file, line_at(text, library.end())).unknown("a shared library")
    blocks = [at]
    for token in _TOKEN.finditer(text):
        here = blocks[-1]
        if token["only_tags"]:
            blocks[-1] = here.started(False, "the stage runs only on tags")
        elif script := token["script"]:
            body = script[3:-3] if script[:3] in ("'''", '"""') else script[1:-1]
            body = re.sub(r"\$\{[^}]*\}", UNKNOWN, body) if script.startswith('"') else body
            if _RETURNS_STATUS.match(text, token.end()):
                line_start = text.rfind("\n", 0, token.start()) + 1
                here = _with_status_returned(here, text[line_start : token.start()])
            yield here.via(file, line_at(text, token.start("script"))).shell(body, errexit=True)
        elif token["close"]:
            blocks = blocks[:-1] or [at]
        elif token["folder"] is not None or token["lenient"] or token["open"]:
            caught = token["lenient"] or _SWALLOWING_TRY.match(text, token.start())
            blocks.append(here.cd(token["folder"] or "").failure_ignored("its error is caught", bool(caught)))


def _with_status_returned(at: Cursor, line_so_far: str) -> Cursor:
    if line_so_far.strip():
        return at.failure_unknown("Groovy decides what becomes of its status")
    return at.failure_ignored("`returnStatus` hides its failure")

"""From a repository's files to a report: which checks it defines, and which its hooks and CI enforce."""

from collections.abc import Iterable, Iterator, Mapping

from moh.base.config import CHECK_KINDS
from moh.base.text import shorten
from moh.git.tree import Tree
from moh.guardrails.checks.definitions import Definition, definitions
from moh.guardrails.checks.names import kinds_named
from moh.guardrails.checks.recipes import Ways
from moh.guardrails.checks.side_packages import MainPackages
from moh.guardrails.checks.tools import Toolbox
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import CLEAN_TREE, Cursor, System, ToolCall
from moh.guardrails.engine.walker import Walker
from moh.guardrails.hooks.installed import InstalledHook
from moh.guardrails.report import Chain, Column, Guardrail, Report
from moh.guardrails.systems import CI_SYSTEMS, HOOK_MANAGERS
from moh.secrets.detect import redact

MAX_CHAINS = 3
_BEST_FIRST = (True, None, False)


def trace(tree: Tree, *, tools: Mapping[str, str] = {}) -> Report:
    """Find the checks that a tree defines, and those that its hooks and CI enforce.

    `tools` are the project's own, from command to kind. Nothing in the repository is run.
    """
    return trace_repository(Repository(tree), tools, ())


def trace_repository(repo: Repository, tools: Mapping[str, str], hooks: Iterable[InstalledHook]) -> Report:
    """`trace`, with the hooks that are installed in a clone."""
    start, toolbox = Cursor(repo), Toolbox(tools)
    in_ci = list(_entered(start, Walker(toolbox), CI_SYSTEMS))
    in_hooks = list(_entered(start, Walker(toolbox), HOOK_MANAGERS))
    for hook in hooks:
        in_hooks += Walker(toolbox).walk(start.via(hook.file), hook.steps(start))
    defined = list(definitions(start.repo, Walker(toolbox), tools))
    main = MainPackages(repo, in_ci) or MainPackages(repo, in_hooks)
    return Report({kind: _check(kind, defined, in_hooks, in_ci, main) for kind in CHECK_KINDS})


def _entered(start: Cursor, walker: Walker, systems: Iterable[System]) -> Iterator[ToolCall]:
    for system in systems:
        for file in start.repo.find_own(*system.FILES):
            yield from walker.walk(start.via(file), system.steps(start.in_job(file), file))


def _check(
    kind: str, defined: list[Definition], in_hooks: list[ToolCall], in_ci: list[ToolCall], main: MainPackages
) -> Guardrail:
    guarded_jobs = {
        call.at.job for call in in_ci if CLEAN_TREE in call.kinds and call.at.starts and call.at.fails
    }
    hooked = [call for call in in_hooks if kind in call.kinds]
    in_jobs = [call for call in in_ci if kind in call.kinds]
    ways = Ways(main.repo, kind, defined, [*in_jobs, *hooked])
    defining = [call for _, call in ways.ranked]
    exists = _any(call.defines for call in (*defining, *hooked, *in_jobs))
    if exists is False:
        return Guardrail(False, False, False, (), None)
    definition = _best(_chain("defined", call, call.defines) for call in defining)
    hook = _best(_in_hook(call) for call in hooked)
    ci = _best(_in_ci(call, call.at.job in guarded_jobs) for call in in_jobs if _is_telling(call))
    return Guardrail(
        exists,
        _any(chain.holds for chain in hook),
        _any(chain.holds for chain in ci),
        (*definition, *hook, *ci),
        ways.for_a_person(),
        ways.for_a_gate(),
        ways.commands(),
        _why_minor(kind, defined, [*hooked, *in_jobs], main) if main else "",
    )


def _is_telling(call: ToolCall) -> bool:
    """A mere guess in a job that no change starts explains nothing."""
    return bool(call.defines) or call.at.starts is not False


def _why_minor(kind: str, defined: list[Definition], called: list[ToolCall], main: MainPackages) -> str:
    """Why a check need not fail the build of a project whose main checks run. Empty if it should."""
    if not all(main.is_aside(kind, call, call.at.folder) for call in called if call.defines):
        return ""
    pairs = [(way, call) for way in defined for call in way.tool_calls if call.defines and kind in call.kinds]
    own = [(way, call) for way, call in pairs if not main.is_aside(kind, call, way.folder)]
    if not own:
        return "in a side package"
    if kind == "format" and all(way.is_setting for way, _ in own):
        return "only in settings that an editor may read"
    if all(call.at.fails is False and kind not in kinds_named(way.name) for way, call in own):
        return "only as advice in another task"
    return ""


def _in_hook(tool_call: ToolCall) -> Chain:
    """The chain from a hook to a tool.

    In a hook a formatter does its job by rewriting, whatever its status.
    """
    at = tool_call.at
    return _chain("hook", tool_call, _all(at.starts, tool_call.rewrites or at.fails))


def _in_ci(tool_call: ToolCall, changes_fail: bool) -> Chain:
    at = tool_call.at
    if tool_call.rewrites and changes_fail:
        return _chain("ci", tool_call, at.starts)
    if tool_call.rewrites and not at.watched and at.starts and at.fails:
        return _chain("ci", tool_call, None, "it does not fail on a badly formatted file")
    return _chain("ci", tool_call, _all(at.starts, at.fails))


def _chain(column: Column, tool_call: ToolCall, holds: bool | None, note: str = "") -> Chain:
    note = "" if holds else note or tool_call.at.note
    return Chain(column, tool_call.at.links, shorten(redact(tool_call.tool), 80), holds, redact(note))


def _best(chains: Iterable[Chain]) -> list[Chain]:
    """The few chains that give the answer, with one for each place where a tool is called."""
    ordered = sorted(chains, key=lambda chain: _BEST_FIRST.index(chain.holds))
    distinct: dict[object, Chain] = {}
    for chain in ordered:
        if chain.holds is ordered[0].holds:
            distinct.setdefault((chain.links[-1], chain.tool), chain)
    return list(distinct.values())[:MAX_CHAINS]


def _any(answers: Iterable[bool | None]) -> bool | None:
    """`any`, where an answer may be unknown."""
    return min(answers, key=_BEST_FIRST.index, default=False)


def _all(*answers: bool | None) -> bool | None:
    """`all`, where an answer may be unknown."""
    return max(answers, key=_BEST_FIRST.index)

"""`moh retro`, and its show, apply, dismiss and report."""

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from moh.base.errors import MohError, Refused
from moh.base.project import Project
from moh.cli import retro_review
from moh.cli.formats import Format, chosen_format
from moh.cli.options import Json, Yes, examples, new_app
from moh.cli.terminal import confirm, is_interactive, report, show
from moh.enforce.folder import rules_on_disk
from moh.output.formats.json import print_json
from moh.output.formats.registry import DEFAULT, emit
from moh.output.views import retro as layout
from moh.output.views.retro_report import report_rows
from moh.retro.effect import effects, stops_by
from moh.retro.findings import apply
from moh.retro.findings.finding import Finding
from moh.retro.notices import mark_known
from moh.retro.run import Gate, RetroRun, gate, run_checks

app = new_app()

_OFF = "retro is off, as retro.enabled is false"

Id = Annotated[str, typer.Argument(metavar="ID", help="A finding's ID, or any unique start of it.")]
NoCommit = Annotated[bool, typer.Option("--no-commit", help="Change the files, and commit nothing.")]


@app.callback(
    invoke_without_command=True,
    epilog=examples("moh retro", "moh retro apply 3f9a1c2 --yes", "moh retro --check --format github"),
)
def retro(
    ctx: typer.Context,
    check: Annotated[
        bool,
        typer.Option("--check", help="For CI: judge tracked files, and exit 1 at retro.failOn or above."),
    ] = False,
    save: Annotated[
        bool, typer.Option("--save", help="Write the open findings into .agents/retro/.")
    ] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Run the second pass over conversations now.")] = False,
    show_all: Annotated[bool, typer.Option("--all", help="Show the minor findings too.")] = False,
    format: Format = None,
    as_json: Json = False,
) -> None:
    """Find what slows the work down, and review the proposed rules."""
    if ctx.invoked_subcommand:
        if check or save or deep or show_all or format or as_json:
            raise MohError(f"`moh retro {ctx.invoked_subcommand}` has its own options, which go after it")
        return
    if check and (save or deep):
        raise MohError("--check writes nothing and reads no conversation; leave out --save and --deep")
    project, format = Project(), chosen_format(format, as_json)
    if check and (result := gate(project)):
        _check(result, format, show_all)
    elif not check and project.config.retro_enabled:
        _list(run_checks(project, "now" if deep else "no"), save, format, show_all)
    else:
        nothing = Gate([], project.config.fail_on)
        emit(format, layout.retro_report(nothing, [f"Nothing was checked: {_OFF}."], checking=check))


@app.command("show", epilog=examples("moh retro show 3f9a1c2", "moh retro show 3f9a1c2 --patch | git apply"))
def show_finding(
    prefix: Id,
    patch: Annotated[
        bool, typer.Option("--patch", help="Print the hook, CI job or renames, for `git apply`.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show one finding with its evidence, whatever its status."""
    run = _run_checks()
    finding = run.find(prefix, to_act=patch)
    if as_json:
        print_json({**finding.to_json(), **({"patch": run.patch(finding)} if patch else {})})
    elif not patch:
        show(layout.finding_rows(finding, apply.proposals(run.project, finding)))
    elif sys.stdout.isatty():
        show(layout.patch_rows(run.patch(finding).splitlines()))
    else:  # A patch only applies if every byte of it is kept.
        sys.stdout.buffer.write(run.patch(finding).encode(errors="surrogateescape"))


@app.command(
    "apply", epilog=examples("moh retro apply 3f9a1c2", "moh retro apply 3f9a1c2 --yes --branch agent-rules")
)
def apply_finding(
    prefix: Id,
    yes: Yes = False,
    no_commit: NoCommit = False,
    branch: Annotated[str | None, typer.Option(metavar="NAME", help="Commit on this new branch.")] = None,
    line: Annotated[str | None, typer.Option(metavar="TEXT", help="Add this line instead.")] = None,
    as_json: Json = False,
) -> None:
    """Add a finding's line to its file, and commit that alone."""
    if branch and no_commit:
        raise MohError("--branch is for the commit that --no-commit leaves out; give one")
    run = _run_checks()
    no_commit = no_commit or (run.project.is_local and not branch)
    if not no_commit and _finished_after_a_kill(run.project, run.find(prefix), "applied", as_json):
        return
    decision = apply.applying(run.project, run.find(prefix), datetime.now(UTC), line)
    if not (yes or as_json):
        show(layout.diff_rows(apply.preview(run.project, decision)))
    if not confirm("Write this?" if no_commit else "Commit this?", yes=yes):
        raise Refused("nothing was changed")
    _carry_out(run.project, decision, not no_commit, branch, as_json)


@app.command("dismiss", epilog=examples('moh retro dismiss 3f9a1c2 --reason "Buildkite runs these"'))
def dismiss_finding(
    prefix: Id,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the team.", show_default=False)] = "",
    no_commit: NoCommit = False,
    as_json: Json = False,
) -> None:
    """Dismiss a finding for good, for the whole team, and commit that."""
    run = _run_checks()
    no_commit = no_commit or run.project.is_local
    if not no_commit and _finished_after_a_kill(run.project, run.find(prefix), "dismissed", as_json):
        return
    decision = apply.dismissing(run.find(prefix), datetime.now(UTC), reason)
    _carry_out(run.project, decision, not no_commit, None, as_json)


@app.command("report", epilog=examples("moh retro report"))
def report_rules(as_json: Json = False) -> None:
    """Show whether the applied rules worked."""
    run = _run_checks()
    enforced = rules_on_disk(str(run.project.root)).rules
    results, stops = (
        effects(run.findings, run.records, run.readings, enforced),
        stops_by(run.project, enforced),
    )
    document = {"rules": [each.to_json() for each in results], "enforced": [each.to_json() for each in stops]}
    report(as_json, document, report_rows(results, stops))


def _run_checks() -> RetroRun:
    project = Project()
    if not project.config.retro_enabled:
        raise MohError(f"{_OFF}; change that in moh.json or ~/.moh/config.json")
    return run_checks(project)


def _check(result: Gate, format: str, show_all: bool) -> None:
    emit(format, layout.retro_report(result, layout.gate_rows(result, show_all=show_all), checking=True))
    raise typer.Exit(int(any(map(result.fails, result.findings))))


def _list(run: RetroRun, save: bool, format: str, show_all: bool) -> None:
    project, now = run.project, datetime.now(UTC)
    can_ask = format == DEFAULT and is_interactive()
    shown = [finding for finding in run.waiting if show_all or not finding.is_minor]
    if can_ask and shown and not save:
        mark_known(project, shown, now)
        retro_review.review(project, shown)
        show(layout.aside_rows(run, shown))
        return
    saved = apply.save(project, run.unsaved, now) if save else []
    rows = [*layout.list_rows(run, shown), *(f"Saved {name}" for name in saved)]
    emit(format, layout.retro_report(Gate(run.waiting, project.config.fail_on), rows, checking=False))


def _finished_after_a_kill(project: Project, finding: Finding, status: str, as_json: bool) -> bool:
    """Whether this call repeats one that was killed before its commit, which is now made."""
    made = apply.finish_decision(project) if finding.status == status else None
    if made and as_json:
        print_json({"finding": finding.to_json(), "commit": made})
    return made is not None


def _carry_out(
    project: Project, decision: apply.Decision, commit: bool, branch: str | None, as_json: bool
) -> None:
    if as_json:
        made = apply.carry_out(project, decision, commit=commit, branch=branch)
        print_json({"finding": decision.finding.to_json(), "commit": made})
    else:
        retro_review.carry_out(project, decision, commit=commit, branch=branch)

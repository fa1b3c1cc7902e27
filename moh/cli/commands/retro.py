"""`moh retro`, and its show, apply, dismiss and report."""

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from moh.base.errors import MohError, Refused
from moh.base.project import Project
from moh.cli import retro_review
from moh.cli.formats import Format, FormatName, chosen_format
from moh.cli.options import Json, Yes, examples, new_app
from moh.cli.terminal import confirm, is_interactive, report, say, show
from moh.output.formats.github import print_github
from moh.output.formats.json import print_json
from moh.output.formats.markdown import print_markdown
from moh.output.formats.sarif import sarif_log
from moh.output.views import retro as layout
from moh.output.views.retro_report import report_rows
from moh.retro.effect import outcomes
from moh.retro.findings import apply
from moh.retro.findings.finding import CATEGORIES
from moh.retro.notices import mark_known
from moh.retro.run import Gate, RetroRun, gate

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
    format: Format = None,
    as_json: Json = False,
) -> None:
    """Find what slows the work down, and review the proposed rules."""
    if ctx.invoked_subcommand:
        if check or save or deep or format or as_json:
            raise MohError(f"`moh retro {ctx.invoked_subcommand}` has its own options, which go after it")
        return
    if check and (save or deep):
        raise MohError("--check writes nothing and reads no conversation; leave out --save and --deep")
    project, style = Project(), chosen_format(format, as_json)
    if check and (result := gate(project)):
        _check(result, style)
    elif not check and project.config.retro_enabled:
        _list(RetroRun(project, "now" if deep else "no"), save, style)
    elif not _print_for_machines(Gate([], project.config.fail_on), style, checking=check):
        say(f"Nothing was checked: {_OFF}.")


@app.command("show", epilog=examples("moh retro show 3f9a1c2", "moh retro show 3f9a1c2 --patch | git apply"))
def show_finding(
    prefix: Id,
    patch: Annotated[
        bool, typer.Option("--patch", help="Print the hook or CI job, for `git apply`.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show one finding with its evidence, whatever its status."""
    survey = _survey()
    finding = survey.find(prefix, to_act=patch)
    if as_json:
        print_json({**finding.to_json(), **({"patch": survey.patch(finding)} if patch else {})})
    elif not patch:
        show(layout.finding_rows(finding, apply.proposals(survey.project, finding)))
    elif sys.stdout.isatty():
        show(layout.patch_rows(survey.patch(finding).splitlines()))
    else:  # A patch only applies if every byte of it is kept.
        sys.stdout.buffer.write(survey.patch(finding).encode(errors="surrogateescape"))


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
    survey = _survey()
    decision = apply.applying(survey.project, survey.find(prefix), datetime.now(UTC), line)
    if not (yes or as_json):
        show(layout.diff_rows(apply.preview(survey.project, decision)))
    if not confirm("Write this?" if no_commit else "Commit this?", yes=yes):
        raise Refused("nothing was changed")
    _carry_out(survey.project, decision, not no_commit, branch, as_json)


@app.command("dismiss", epilog=examples('moh retro dismiss 3f9a1c2 --reason "Buildkite runs these"'))
def dismiss_finding(
    prefix: Id,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the team.", show_default=False)] = "",
    no_commit: NoCommit = False,
    as_json: Json = False,
) -> None:
    """Dismiss a finding for good, for the whole team, and commit that."""
    survey = _survey()
    decision = apply.dismissing(survey.find(prefix), datetime.now(UTC), reason)
    _carry_out(survey.project, decision, not no_commit, None, as_json)


@app.command("report", epilog=examples("moh retro report"))
def report_rules(as_json: Json = False) -> None:
    """Show whether the applied rules worked."""
    survey = _survey()
    results = outcomes(survey.findings, survey.records, survey.readings)
    report(as_json, {"rules": [outcome.to_json() for outcome in results]}, report_rows(results))


def _survey() -> RetroRun:
    project = Project()
    if not project.config.retro_enabled:
        raise MohError(f"{_OFF}; change that in moh.json or ~/.moh/config.json")
    return RetroRun(project)


def _check(result: Gate, style: FormatName) -> None:
    if not _print_for_machines(result, style, checking=True):
        show(layout.gate_rows(result))
    raise typer.Exit(int(any(map(result.fails, result.findings))))


def _list(survey: RetroRun, save: bool, style: FormatName) -> None:
    project = survey.project
    saved = apply.save(project, survey.unsaved, datetime.now(UTC)) if save else []
    if _print_for_machines(Gate(survey.waiting, project.config.fail_on), style, checking=False):
        return
    if is_interactive() and survey.waiting and not save:
        mark_known(project, survey.waiting, datetime.now(UTC))
        retro_review.review(project, survey.waiting)
        show(layout.aside_rows(survey))
    else:
        show([*layout.list_rows(survey), *(f"Saved {name}" for name in saved)])


def _print_for_machines(result: Gate, style: FormatName, *, checking: bool) -> bool:
    """False where no such format was asked for."""
    if style == "json":
        print_json({"findings": [finding.to_json() for finding in result.findings]})
    elif style == "sarif":
        print_json(sarif_log("retro", CATEGORIES, layout.diagnostics(result)))
    elif style == "github":
        print_github(layout.diagnostics(result), layout.markdown_page(result, checking=checking))
    elif style == "markdown":
        print_markdown(layout.markdown_page(result, checking=checking))
    return style != "text"


def _carry_out(
    project: Project, decision: apply.Decision, commit: bool, branch: str | None, as_json: bool
) -> None:
    if as_json:
        made = apply.carry_out(project, decision, commit=commit, branch=branch)
        print_json({"finding": decision.finding.to_json(), "commit": made})
    else:
        retro_review.carry_out(project, decision, commit=commit, branch=branch)

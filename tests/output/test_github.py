from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.github import annotation, print_github


def test_an_annotation_names_its_file_line_and_rule():
    found = Diagnostic("stale", "warning", "gone", "docs/a.md", 3)
    assert annotation(found) == "::warning file=docs/a.md,line=3,title=moh stale::gone"
    assert annotation(Diagnostic("stale", "note", "gone", line=3)) == "::notice title=moh stale::gone"


def test_text_cannot_end_an_annotation_or_add_a_property():
    found = Diagnostic("x", "error", "100%0A\r\nthen ::add-mask::a ##[b]", "a,line=9::b\n.md")
    assert annotation(found) == (
        "::error file=a%2Cline=9%3A%3Ab%0A.md,title=moh x::100%250A%0Athen ::add-mask::a ## [b]"
    )


def test_the_summary_is_added_to_what_other_steps_wrote(tmp_path, monkeypatch, capsys):
    summary = tmp_path / "summary"
    summary.write_text("before\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    print_github([Diagnostic("x", "error", "no")], ["## moh"])
    assert summary.read_text() == "before\n## moh\n\n"
    assert capsys.readouterr().out == "::error title=moh x::no\n"


def test_a_long_summary_is_cut_to_what_github_accepts(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    print_github([], ["é" * 999] * 600)
    assert (tmp_path / "summary").stat().st_size < 2**20
    assert (tmp_path / "summary").read_text("utf-8").endswith("é\n\nThe rest is left out.\n\n")

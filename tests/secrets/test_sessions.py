from moh.agents.sessions import Session, all_sessions, update
from moh.base.project import Project
from tests.support import Repo

TOKEN = "ghp_" + "aB3dE" * 8


def test_a_session_keeps_no_secret_of_its_id_or_path_and_is_found_again(repo: Repo) -> None:
    project = Project(repo.path)
    session = Session("claude", TOKEN, f"/logs/{TOKEN}.jsonl")
    update(project, session, lambda now: now)
    update(project, session, lambda now: now._replace(log=session.log, briefed=True))

    [kept] = all_sessions(project)
    assert TOKEN not in repr(kept)
    assert (kept.key, kept.briefed) == (session.key, True)

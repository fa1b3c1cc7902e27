from moh.memory.fact import Fact
from moh.memory.markdown.parse import read_lines
from tests.support import Repo

MEMORY = ".agents/memory"
INDEX = f"{MEMORY}/MEMORY.md"
CONVENTIONS = f"{MEMORY}/project-conventions.md"


def save(repo: Repo, text: str, *options: str) -> str:
    """Remember a fact, and give its ID."""
    answer = repo.json("remember", text, *options)
    assert answer["action"] == "saved"
    return answer["fact"]["id"]


def read_facts(texts: dict[str, str]) -> list[Fact]:
    """Each fact once, with its status, from the texts of files by their paths in a repository."""
    return [line for line in read_lines(texts) if line.text and not line.shadow and line.origin != "notes"]


def statuses(repo: Repo) -> list[tuple[str, str]]:
    return sorted((fact["text"], fact["status"]) for fact in repo.json("list", "--all")["facts"])


def snapshot(repo: Repo) -> dict[str, bytes]:
    files = (path for path in (repo.path / ".agents").rglob("*") if path.is_file())
    return {path.relative_to(repo.path).as_posix(): path.read_bytes() for path in files}

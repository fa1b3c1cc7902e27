"""Reading Hatch's environments and their scripts."""

from moh.syntax.document import Node, parse
from moh.tasks.definitions import Definitions, TaskFiles


def environments(document: Node) -> Node:
    return document.dig("envs" if document.file.endswith("hatch.toml") else "tool.hatch.envs")


def script(every: Node, environment: str, name: str) -> Node:
    """An environment's own script, or else the one that it inherits."""
    own = every[environment.partition(".")[0]]
    return own["scripts"][name] or every[own["template"].text or "default"]["scripts"][name]


def scripts(document: Node) -> dict[str, Node]:
    """Each script, by the name that `hatch run` takes."""
    found = {}
    for environment, settings in environments(document).items():
        for name, body in settings["scripts"].items():
            found[name if environment == "default" else f"{environment}:{name}"] = body
    return found


def read(files: TaskFiles, file: str) -> Definitions:
    document = parse(files.text(file), file)
    bodies = {name: str(body.value) for name, body in scripts(document).items()}
    inherited = tuple(f"*:{name.rpartition(':')[2]}" for name in bodies)
    return Definitions(bodies, maybe=inherited)

"""Build matrices."""

from itertools import islice, product

from moh.syntax.document import Node

_MAX_LEGS = 64


def legs(axes: Node) -> list[dict[str, str]]:
    """Every combination of the values that a map lists for its names."""
    choices = [
        [flattened(value, name) for value in values.elements()]
        for name, values in axes.items()
        if name not in ("include", "exclude")
    ]
    combinations = islice(product(*choices), _MAX_LEGS)
    return [{name: text for choice in chosen for name, text in choice.items()} for chosen in combinations]


def flattened(node: Node, name: str = "") -> dict[str, str]:
    """`{a: {b: c}}` as `{"a.b": "c"}`."""
    if not node.is_map:
        return {name: node.text}
    children = (flattened(child, f"{name}.{key}".lstrip(".")) for key, child in node.items())
    return {key: text for child in children for key, text in child.items()}

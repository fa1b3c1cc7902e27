"""A look at an ID or a path that spares hooks the loading of the detector."""

_SHORTEST_TOKEN = 16  # Longer than any part of a UUID.


def may_hold_token(text: str) -> bool:
    words = "".join(letter if letter.isalnum() else " " for letter in text).split()
    return any(len(word) >= _SHORTEST_TOKEN for word in words)

"""The message for a mistyped name."""

from collections.abc import Iterable
from difflib import get_close_matches


def unknown_name(kind: str, name: object, known: Iterable[object]) -> str:
    """Say that there is no `kind` called `name`, and offer the nearest one, or else the list."""
    by_lower_case = {str(each).lower(): each for each in known}
    problem = f"There is no {kind} called {name!r}"
    if near := get_close_matches(str(name).lower(), by_lower_case, n=1):
        return f"{problem}: did you mean {by_lower_case[near[0]]!r}?"
    choices = [repr(each) for each in by_lower_case.values()]
    return f"{problem}: choose from {', '.join(choices[:15])}{', …' * (len(choices) > 15)}."

"""Read lesson files."""

from pathlib import Path


def is_lesson(name: str) -> bool:
    return name.lower().endswith(".toml")


def read_lesson(path: Path) -> object: ...

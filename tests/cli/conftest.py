import json
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

from tui_perceptron.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    def run(line):
        return Result(main(shlex.split(line)), *capsys.readouterr())

    return run


@pytest.fixture
def cli_json(cli):
    def run(line):
        status, out, err = cli(line + " --json")
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return run


@pytest.fixture
def report(cli):
    """The report with single spaces, so that tests do not depend on where it wraps."""

    def run(line):
        status, out, err = cli(line)
        assert status == 0, err
        assert max(map(len, out.splitlines())) <= 80
        return " ".join(out.split())

    return run


@pytest.fixture
def li():
    """Hang Li, Statistical Learning Methods, examples 2.1 and 7.1."""
    Path("li.csv").write_text("a,b,y\n3,3,1\n4,3,1\n1,1,-1\n")
    return "li.csv"

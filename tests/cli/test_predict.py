from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def model(in_an_empty_folder, cli_json, li):
    cli_json(f"train {li} --tie mistake --save model.json")


def test_columns_match_by_name_and_lines_match_rows(cli):
    Path("new.csv").write_text("b,extra,a\n5,x,5\n,y,1\n0,z,0\n")
    status, out, err = cli("predict model.json new.csv")
    assert (status, out) == (0, "1\n\n-1\n")
    assert "empty line" in err


def test_a_missing_column_is_named(cli):
    Path("new.csv").write_text("a,c\n1,2\n")
    status, _, err = cli("predict model.json new.csv")
    assert status == 2
    assert "no column 'b'" in err


def test_a_catalogue_name_is_data(cli, cli_json):
    cli_json("train xor --kernel poly --save xor.json")
    assert cli("predict xor.json xor").out.split() == ["0", "1", "1", "0"]

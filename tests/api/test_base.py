from pathlib import Path

import pytest
from mypy import api as mypy

from tests.builders import job

SOURCE = """
from runcue.api.run import RunStatus

RunStatus().replace(message="right", running_long=True)
RunStatus().replace(mesage="misspelt")
"""


def test_replace_changes_a_copy_and_refuses_a_misspelt_field():
    spec = job().spec
    assert (spec.replace(max_retries=3).max_retries, spec.max_retries) == (3, 0)
    for misspelt in ("max_retry", "maxRetries"):
        with pytest.raises(TypeError, match=f"JobSpec has no field {misspelt}"):
            spec.replace(**{misspelt: 3})


def test_mypy_finds_a_misspelt_field(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    (source := tmp_path / "mistakes.py").write_text(SOURCE)
    errors = [line for line in mypy.run([str(source)])[0].splitlines() if ": error: " in line]
    assert [line.split(":")[1] for line in errors] == ["5"]
    assert 'Unexpected keyword argument "mesage"' in errors[0]

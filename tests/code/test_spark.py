import pytest

from runcue.code.spark import import_folder, link_decorators, spark_variables


def test_the_job_s_properties_follow_those_of_the_image_and_stay_one_property_each(tmp_path):
    (own := tmp_path / "spark/conf").mkdir(parents=True)
    (own / "spark-defaults.conf").write_text("spark.a 1")
    (own / "log4j2.properties").write_text("rootLogger.level = warn")
    given = {"SPARK_HOME": str(own.parent), "PYTHONPATH": "/libs"}
    conf = {"spark.a": "2", "spark.b c": "ü\\\nspark.master=yarn"}

    variables = spark_variables(conf, tmp_path / "new", tmp_path / "venv", tmp_path / "code", given)

    folder = tmp_path / "new/conf"
    assert variables["SPARK_CONF_DIR"] == str(folder) and (folder / "log4j2.properties").exists()
    assert (folder / "spark-defaults.conf").read_text().split("\n") == [
        "spark.a 1",
        "spark.ui.showConsoleProgress=false",
        "spark.a=2",
        r"spark.b\ c=\u00fc\\\nspark.master\=yarn",
        rf"spark.executorEnv.PYTHONPATH={tmp_path}/code\:/libs",
    ]


@pytest.mark.parametrize(
    ("script", "folder", "has_decorators"),
    [("jobs/a.py", "jobs", False), (None, "", False), ("_runcue/sdk/__main__.py", "", True)],
)
def test_workers_import_what_the_program_does(tmp_path, script, folder, has_decorators):
    (tmp_path / "_runcue").mkdir()
    link_decorators(tmp_path, script)
    assert import_folder(tmp_path, script) == tmp_path / folder
    assert (tmp_path / "runcue").is_dir() == has_decorators

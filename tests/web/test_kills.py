from benchmarks.kills import kill_often


def test_a_killed_server_loses_nothing(tmp_path):
    """The benchmark exits at the first change that is lost or half written."""
    outcomes = kill_often(tmp_path, kills=3, seed=0)
    assert {kind for kind, _ in outcomes} == {"upload", "correction", "teaching"}

"""A C++ program written for release 0.1.0 still compiles, links and gets its answers."""

import subprocess


def test_every_released_name(build, tmp_path):
    command = [build / "bin" / "released_names", tmp_path / "tables"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "0 failures\n", "")

"""tools/run and tools/test, on a toy project. PATH holds only mocks and a few real tools, so nothing is installed."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from processes import PATIENCE, started, wait_until

pytestmark = pytest.mark.unsanitized

REAL_TOOLS = "bash cat chmod cmake cp dirname env find flock grep make mkdir mv nproc readlink realpath rm sed sh"
REAL_TOOLS += " nice touch uname xargs"
WEB_TOOLS = ("browser", "prettier", "eslint", "tsc", "node")

TOY_PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(toy NONE)
add_custom_command(OUTPUT linked DEPENDS core/program COMMAND sh ${PROJECT_SOURCE_DIR}/core/compile
                   ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(slidestar DEPENDS linked)
add_custom_target(other ALL COMMAND ${CMAKE_COMMAND} -E touch other-was-built)
"""
TOY_COMPILER = """set -e
echo compile >>"$CALLS"; cat; echo compiler noise; cat "${GATE:-/dev/null}"
grep -q '^#!' "$1/core/program" || { echo syntax error; exit 1; }
mkdir -p bin; cp "$1/core/program" bin/slidestar; chmod +x bin/slidestar; touch linked
"""


class Machine:
    def __init__(self, folder, root):
        self.checkout, self.bin, self.log = folder / "a checkout", folder / "bin", folder / "calls"
        self.folder = folder
        for name in ("core", "pdb", "parallel", "tools", ".ci"):
            (self.checkout / name).mkdir(parents=True)
        for name in ("tools/run", "tools/test", "tools/setup.sh", ".ci/run"):
            shutil.copy(root / name, self.checkout / name)
        (self.checkout / "CMakeLists.txt").write_text(TOY_PROJECT)
        (self.checkout / "core/compile").write_text(TOY_COMPILER)
        self.write_program('printf "%s|" "$PWD" "$@"; cat; exit "${CODE:-0}"')
        self.bin.mkdir()
        self.log.touch()
        for tool in REAL_TOOLS.split():
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.mock("id", "echo 1000", logged=False)
        self.mock("c++", '! grep -qE "${LACKING:-^$}"', logged=False)
        self.mock("apt-get", "cat; echo apt noise")
        self.mock("dpkg")
        self.mock("sudo", '"$@"')
        self.env = {"PATH": str(self.bin), "CALLS": str(self.log), "PYTHON": str(self.bin / "python")}

    def write_program(self, body, start="#!/bin/sh"):
        program = self.checkout / "core/program"
        program.write_text(f"{start}\n{body}\n")
        built = max((file.stat().st_mtime_ns for file in self.checkout.glob("build/*")), default=0)
        wait_until(lambda: program.touch() or program.stat().st_mtime_ns > built)  # File times are coarse.

    def mock(self, name, body="", logged=True):
        (self.bin / name).unlink(missing_ok=True)
        record = f'echo {name} "$@" >>"$CALLS"' if logged else ""
        (self.bin / name).write_text(f"#!/bin/sh\n{record}\n{body}\n")
        (self.bin / name).chmod(0o755)

    def run(self, script, *args, code=0, **env):
        command = [self.checkout / script, *args]
        done = subprocess.run(
            command, input="input", capture_output=True, text=True, cwd=self.folder, env={**self.env, **env}
        )
        assert done.returncode == code, done.stderr
        return done

    def calls(self, name):
        return [line for line in self.log.read_text().splitlines() if line.split()[0] == name]


@pytest.fixture
def machine(tmp_path, root):
    return Machine(tmp_path, root)


def test_run_passes_on_folder_arguments_input_and_exit_code(machine):
    done = machine.run("tools/run", "two words", "", code=7, CODE="7", LACKING="tbb")
    assert done.stdout == f"{machine.folder}|two words||input"
    assert not (machine.checkout / "build/other-was-built").exists()


def test_run_builds_only_when_out_of_date(machine):
    assert "building" in machine.run("tools/run").stderr
    assert machine.run("tools/run").stderr == ""
    machine.write_program("echo new")
    assert machine.run("tools/run").stdout == "new\n"
    assert len(machine.calls("compile")) == 2
    assert machine.calls("apt-get") == machine.calls("sudo") == []


def test_a_failed_build_never_runs_the_old_program(machine):
    machine.run("tools/run")
    machine.write_program("", start="broken")
    for _ in range(2):
        done = machine.run("tools/run", code=2)
        assert done.stdout == "" and "syntax error" in done.stderr


def test_two_runs_at_once_build_once(machine):
    gate = machine.folder / "gate"
    os.mkfifo(gate)
    call, env = (machine.checkout / "tools/run", "ok"), {**machine.env, "GATE": str(gate)}
    with started(*call, env=env) as first:
        wait_until(lambda: machine.calls("compile"))
        with started(*call, env=env) as second:
            assert "waiting for another build" in second.stderr.readline()
            gate.write_text("")  # lets the compiler end
            assert all(run.communicate(timeout=PATIENCE)[0].endswith("|ok|") for run in (first, second))
    assert len(machine.calls("compile")) == 1


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_run_optimises_a_folder_that_plain_cmake_made(machine, generator):
    if shutil.which("ninja"):
        (machine.bin / "ninja").symlink_to(shutil.which("ninja"))
    elif generator == "Ninja":
        pytest.skip("Ninja is absent")
    command = ["cmake", "-B", "build", "-G", generator, "-DCMAKE_BUILD_TYPE=Debug"]
    subprocess.run(command, cwd=machine.checkout, env=machine.env, check=True)
    machine.run("tools/run")
    cache = (machine.checkout / "build/CMakeCache.txt").read_text()
    assert f"CMAKE_GENERATOR:INTERNAL={generator}\n" in cache and "=Release\n" in cache


def test_run_works_in_a_moved_checkout_and_through_a_link(machine):
    machine.run("tools/run")
    machine.checkout = machine.checkout.rename(machine.folder / "moved")
    machine.write_program("echo moved")
    (machine.folder / "link").symlink_to(machine.checkout / "tools/run")
    assert machine.run("../link").stdout == "moved\n"


@pytest.mark.parametrize("user, sudo_calls", [(0, 0), (1000, 2)])
def test_run_installs_only_what_is_nan(machine, user, sudo_calls):
    machine.mock("id", f"echo {user}")
    done = machine.run("tools/run", LACKING="tbb|xxhash")
    assert "apt-get: libtbb-dev libxxhash-dev\n" in done.stderr
    assert machine.calls("apt-get")[-1].endswith("--no-install-recommends libtbb-dev libxxhash-dev")
    assert len(machine.calls("sudo")) == sudo_calls


@pytest.mark.parametrize("absent, advice", [("apt-get", "equivalents"), ("sudo", "as root")])
def test_run_names_what_it_cannot_install(machine, absent, advice):
    (machine.bin / absent).unlink()
    (machine.bin / "cmake").unlink()
    done = machine.run("tools/run", code=2, LACKING="fmt")
    assert advice in done.stderr and done.stderr.endswith(" cmake libfmt-dev\n")
    assert machine.calls("apt-get") == []


def test_run_stops_when_the_installation_fails(machine):
    machine.mock("apt-get", "exit 100")
    assert "installation failed" in machine.run("tools/run", code=2, LACKING="fmt").stderr
    assert machine.calls("compile") == []


@pytest.fixture
def checker(machine):
    for tool in ("cmake", "python", "clang-format-16", "shellcheck", "ruff", *WEB_TOOLS):
        machine.mock(tool)
    (machine.checkout / "tools/browser").symlink_to(machine.bin / "browser")
    machine.mock("ctest", 'echo "environment $SLIDESTAR_KERNEL $SLIDESTAR_TABLES" >>"$CALLS"; echo tests passed')
    return machine


def test_ci_runs_every_stage(checker):
    stages = [line.split()[:2] for line in checker.run(".ci/run").stdout.splitlines() if line.endswith(" s")]
    names = ["format", "scripts", "build", "unit", "portable", "programs", "tidy", "sanitize", "web"]
    assert stages[:-1] == [[name, "passed"] for name in names]
    assert {"openmpi-bin", "chromium", "clang-tidy-16"} <= set(checker.calls("apt-get")[-1].split())
    tables = checker.checkout / "build/tables"
    assert checker.calls("environment") == [f"environment {kernel} {tables}" for kernel in ("", "portable", "")]
    assert "slow" not in " ".join(checker.calls("ctest") + checker.calls("python"))
    assert all(f"./{name}" in checker.calls("shellcheck")[0] for name in (".ci/run", "tools/test", "tools/setup.sh"))


def test_slow_and_single_stages(checker):
    checker.run("tools/test", "--slow", "unit", "programs", SLIDESTAR_TABLES="mine")
    assert "quick|slow" in checker.calls("ctest")[0] and checker.calls("python")[-1].endswith("--slow")
    assert checker.calls("environment") == [f"environment  {checker.folder / 'mine'}"]
    assert checker.calls("ruff") == []
    assert "usage" in checker.run("tools/test", "nonsense", code=2).stderr


@pytest.mark.parametrize(
    "tool, stage",
    [("ruff", "scripts"), ("shellcheck", "scripts"), ("clang-format-16", "format"), ("ctest", "unit")]
    + [(tool, "web") for tool in WEB_TOOLS],
)
def test_a_failing_tool_fails_the_run(checker, tool, stage):
    checker.mock(tool, "echo tests passed; exit 1")
    summary = checker.run("tools/test", stage, "tidy", code=1).stdout
    assert f"{stage:9} FAILED" in summary and "tidy      passed" in summary


@pytest.mark.parametrize("has_micromamba", [True, False])
def test_ruff_is_installed_under_build(checker, has_micromamba):
    tools = checker.checkout / "build/ruff/bin"
    (checker.bin / "ruff").rename(checker.bin / "spare")
    install = f'mkdir -p "{tools}"; for name in ruff pip; do cp "{checker.bin}/spare" "{tools}/$name"; done'
    if has_micromamba:
        checker.mock("micromamba", install)
    else:
        checker.mock("python", f'if [ "$2" = venv ]; then {install}; fi')
    checker.run("tools/test", "scripts")
    assert os.access(tools / "ruff", os.X_OK)
    assert any("venv" in call for call in checker.calls("python")) != has_micromamba


def test_tidy_reports_faults_inside_a_unity_file(root, tmp_path):
    sources = {
        "clean.cc": "int one() { return 1; }\n",
        "faulty.cc": "namespace a { int b(); }\nusing a::b;\nint BadName() {\n  int* p = nullptr;\n  return *p;\n}\n",
    }
    for name, text in sources.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "CMakeLists.txt").write_text("project(toy CXX)\nadd_library(toy clean.cc faulty.cc)\n")
    options = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-Wno-dev"]
    subprocess.run(["cmake", "-B", "build", *options], cwd=tmp_path, check=True)
    command = [sys.executable, root / "tools/tidy.py", tmp_path / "build", "toy"]
    done = subprocess.run(command, capture_output=True, text=True)
    found = re.findall(r"^\S*/(\S+:\d+):\d+: error: .*\[([\w.-]+)", done.stdout, re.MULTILINE)
    assert done.returncode == 1
    assert found == [
        ("faulty.cc:2", "misc-unused-using-decls"),
        ("faulty.cc:3", "readability-identifier-naming"),
        ("faulty.cc:5", "clang-analyzer-core.NullDereference"),
    ]

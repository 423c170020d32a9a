"""Each way to install slidestar must do the main job outside the checkout."""

import functools
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from boards import KORF, KORF_LENGTH
from examples import blocks_of, compiler_cache, copy_checkout, run, write_script

pytestmark = pytest.mark.unsanitized

COMMANDS = ["solve", "inspect", "compare", "scramble", "check", "hint", "summary", "merge"]
COMMANDS += ["pdb build", "pdb list", "pdb verify"]
OFFLINE = ["--no-build-isolation", "--no-index", "--no-deps"]


def flags_of(slidestar, command):
    return set(re.findall(r"^  (?:-.,)?(--[a-z-]+)", slidestar(*command.split(), "--help").stdout, re.MULTILINE))


def completions(root, program, line):
    script = """source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2)); _slidestar; echo "${COMPREPLY[@]}" """
    words = [program, *line.split(" ")]
    return set(run("bash", "-c", script, "-", root / "tools/packaging/completion.bash", *words, cwd=root).split())


def test_the_man_page_has_every_command_and_flag(slidestar, build):
    page = gzip.decompress((build / "man/slidestar.1.gz").read_bytes()).decode().replace("\\-", "-")
    sections = dict(re.findall(r"^\.SS slidestar (.*?)\n(.*?)(?=^\.S[SH] )", page, re.MULTILINE | re.DOTALL))
    assert set(sections) >= set(COMMANDS)
    for command, text in sections.items():
        assert set(re.findall(r"^\.B (--[a-z-]+)", text, re.MULTILINE)) == flags_of(slidestar, command) - {"--help"}


def test_completion_offers_commands_flags_and_choices(slidestar, root):
    def offers(line):
        return completions(root, slidestar.path, line)

    assert offers("") == {command.split()[0] for command in COMMANDS}
    assert offers("pdb ") == {"build", "list", "verify"}
    assert offers("pdb build --") == flags_of(slidestar, "pdb build")
    assert offers("solve boards.txt --") == flags_of(slidestar, "solve")
    assert offers("solve --format ") == {"text", "jsonl", "csv", "tsv"}
    assert offers("solve --goal ") == {"last", "first", "snail", "row", "fringe"}
    assert offers("solve --notation ") == {"blank", "tile", "numbers"}
    assert offers("hint --metric ") == {"single", "multi"}
    assert offers("compare --algorithm ") == {"auto", "ida", "astar", "ucs", "plain-ida", "bfs", "dfs", "greedy"}
    assert offers("solve --heuristic m") == {"manhattan", "misplaced"}
    assert offers("solve --output ") == set()


def private_dpkg(folder):
    """Installs below folder/root and leaves the system alone, but knows its packages, so that dependencies count."""
    database = folder / "root/var/lib/dpkg"
    database.mkdir(parents=True)
    shutil.copy("/var/lib/dpkg/status", database)
    write_script(folder / "ldconfig", f'touch "{folder}/ldconfig-was-run"')  # all that the package's scripts call
    flags = (f"--root={folder}/root", "--log=/dev/null", "--force-not-root,script-chrootless", "--path-include=*")
    return functools.partial(run, "dpkg", *flags, cwd=folder, PATH=f"{folder}:{os.environ['PATH']}:/usr/sbin:/sbin")


@pytest.mark.slow
def test_the_deb(build, tmp_path):
    run("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (deb,) = tmp_path.glob("slidestar_*.deb")
    depends = run("dpkg-deb", "--field", deb, "Depends", cwd=tmp_path)
    assert "libtbb" in depends
    assert "mpi" not in depends
    dpkg = private_dpkg(tmp_path)
    dpkg("--install", *tmp_path.glob("*.deb"))
    assert (tmp_path / "ldconfig-was-run").exists()
    usr = tmp_path / "root/usr"
    assert f'"length":{KORF_LENGTH},' in run(
        usr / "bin/slidestar", "solve", "--board", KORF, "--format", "jsonl", cwd=usr
    )
    for name in ("man/man1/slidestar.1.gz", "bash-completion/completions/slidestar", "doc/slidestar/copyright"):
        assert (usr / "share" / name).stat().st_size > 0
    assert (usr / "bin/slidestar-mpi").exists() == (build / "bin/slidestar-mpi").exists()
    dpkg("--purge", "slidestar-mpi", "slidestar")
    assert not list(usr.rglob("*slidestar*"))


@pytest.mark.slow
def test_a_cmake_project(root, build, tmp_path):
    run("cmake", "--install", build, "--prefix", tmp_path / "installed", cwd=tmp_path)
    prefix = (tmp_path / "installed").rename(tmp_path / "moved")
    assert {path.name for path in prefix.glob("include/**/*.h")} == {"board.h", "notice.h", "solver.h"}
    example = dict(reversed(blocks_of(root / "docs/library.md")))  # the first block in each language
    (tmp_path / "CMakeLists.txt").write_text(example["cmake"])
    (tmp_path / "main.cc").write_text(example["cpp"])
    run("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "build", cwd=tmp_path)
    assert run("build/game", cwd=tmp_path).startswith(f"{KORF_LENGTH} moves")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_python_package(root, tmp_path, source):
    checkout = copy_checkout(root, tmp_path / "checkout")
    run(sys.executable, "-m", "venv", "--system-site-packages", "venv", cwd=tmp_path)
    python = tmp_path / "venv/bin/python"
    variables = {**compiler_cache(tmp_path), "TMPDIR": tmp_path}
    package = f"git+file://{checkout}"
    if source == "wheel":
        run(python, "-m", "pip", "wheel", *OFFLINE, checkout, cwd=tmp_path, **variables)
        (package,) = tmp_path.glob("slidestar-*.whl")
    run(python, "-m", "pip", "install", *OFFLINE, package, cwd=tmp_path, **variables)
    checkout.rename(tmp_path / "gone")

    (tmp_path / "use.py").write_text(
        "import slidestar\n"
        f"length: int | None = slidestar.solve({KORF!r}).length\n"
        "print(length, *slidestar.distances(slidestar.scramble(4, 2, seed=1, length=20)))\n"
    )
    assert run(python, "use.py", cwd=tmp_path, PYTHONPATH="") == f"{KORF_LENGTH} 20 20\n"
    run(python, "-m", "mypy", "--strict", "use.py", cwd=tmp_path)


def test_setuptools_finds_nothing_deprecated(root, tmp_path):
    checkout = copy_checkout(root, tmp_path / "checkout")
    script = "from setuptools import build_meta; build_meta.prepare_metadata_for_build_wheel('..')"
    done = subprocess.run([sys.executable, "-c", script], cwd=checkout, capture_output=True, text=True, check=True)
    assert "deprecat" not in done.stderr.lower()
    assert "License-File: LICENSE" in next(tmp_path.glob("*.dist-info/METADATA")).read_text()


def test_a_setuptools_that_reads_no_pyproject_knows_the_package(root, tmp_path):
    checkout = copy_checkout(root, tmp_path / "checkout")
    (checkout / "pyproject.toml").unlink()  # Setuptools below 61 ignores it.
    run(sys.executable, "setup.py", "egg_info", "--egg-base", tmp_path, "build_py", "--build-lib", "lib", cwd=checkout)
    assert "Name: slidestar\n" in (tmp_path / "slidestar.egg-info/PKG-INFO").read_text()
    assert "numpy" in (tmp_path / "slidestar.egg-info/requires.txt").read_text()
    assert {"__init__.py", "_native.pyi", "py.typed"} <= set(os.listdir(checkout / "lib/slidestar"))


def test_a_python_that_cannot_build_wheels_says_so(root):
    script = "import importlib.util, setuptools; importlib.util.find_spec = lambda _: None; import setup"
    done = subprocess.run([sys.executable, "-Bc", script], cwd=root, capture_output=True, text=True)
    assert done.returncode == 1 and f"{sys.executable} cannot build wheels" in done.stderr


def test_the_folders_above_a_checkout_hide_no_source(root, tmp_path):
    checkout = copy_checkout(root, tmp_path / "tools/python/tools/mpi/pdb/kernel/x86/checkout")
    not_x86 = ("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64")
    run("cmake", "-B", "build", *not_x86, cwd=checkout)
    commands = json.loads((checkout / "build/compile_commands.json").read_text())

    def sources_in(*folders):
        return {source for folder in folders for source in (checkout / folder).rglob("*.cc")}

    left_out = sources_in("tools/python", "tools/mpi", "tools/web", "pdb/kernel/x86")
    left_out |= set(checkout.glob("core/*/serial.cc"))
    expected = sources_in("core", "pdb", "parallel", "tools") - left_out
    assert sorted(Path(command["file"]) for command in commands) == sorted(expected)


def test_a_c_library_without_mallopt_will_do(root, tmp_path):
    (tmp_path / "malloc.h").write_text("#include <stdlib.h>\n")  # As musl's, it has nothing to tune malloc.
    users = [source for source in root.glob("core/system/*.cc") if "<malloc.h>" in source.read_text()]
    run("c++", "-std=c++20", "-fsyntax-only", "-Wall", "-Werror", f"-I{tmp_path}", "-I.", *users, cwd=root)

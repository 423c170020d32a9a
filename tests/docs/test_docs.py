"""Runs the examples of the README and docs/, and checks their links and flags.

The blocks of a page share a folder, and run in order.

sh, python, cpp: the block must succeed.
output: the block before it must have printed this.
bash: a command that needs the large tables, so it is run only until it would build them.
text: a picture.
"""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from examples import blocks_of, compiler_cache, copy_checkout, prose_of, run, write_script

pytestmark = pytest.mark.unsanitized

ROOT = Path(__file__).resolve().parents[2]
INSTALLING, DEVELOPING = ROOT / "docs/install.md", ROOT / "docs/internals.md"
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in MANUAL if page not in (INSTALLING, DEVELOPING)]
COMMANDS = ["solve", "hint", "check", "scramble", "inspect", "compare", "summary", "merge", "pdb build", "pdb list"]
LOCAL_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": 1,
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": 1,
    "OMPI_MCA_rmaps_base_oversubscribe": 1,
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
}
# Stand-ins for a cluster and for root.
SBATCH = r"""
for last; do :; done
case "$1" in
  --dependency=afterany:1) exec sh -ec "$last" ;;
  --dependency=*) echo "sbatch: error: Job dependency problem" >&2 && exit 1 ;;
esac
for task in $(seq $(sed -n 's/^#SBATCH --array=\(.*\)-/\1 /p' "$last")); do
  SLURM_ARRAY_TASK_ID=$task bash -eu "$last" >&2 || exit
done
echo '1;cluster'
"""
SUDO = '[ "$1" = apt ] && shift && exec apt-get --simulate "$@"'


def run_until_large_tables(code, folder, variables):
    shutil.copy(ROOT / "data/random-24.txt", folder / "korf-felner50.txt")
    no_folder = folder / "korf-felner50.txt" / "tables"
    printed = run("bash", "-c", f"exec 2>&1; ! {code}", cwd=folder, **variables, SLIDESTAR_TABLES=no_folder)
    # A small machine refuses the build before it looks at the folder.
    assert "cannot create the folder for the tables" in printed or "of memory to build, and" in printed, printed


def compiler_of(build):
    """With its flags, because an example must use the same standard library as libslidestar."""
    cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.MULTILINE))
    flags = shlex.split(f"{cache['CMAKE_CXX_FLAGS']} {cache['CMAKE_EXE_LINKER_FLAGS']}")
    return [cache["CMAKE_CXX_COMPILER"], *flags, "-std=c++20", "-Wall", "-Werror"]


def run_page(page, folder, build, **variables):
    printed = ""
    for language, code in blocks_of(page):
        if code.startswith("mpirun") and not (build / "bin/slidestar-mpi").exists():
            pytest.skip("the build lacks -DSLIDESTAR_MPI=ON, so only the earlier examples ran")
        if language == "sh":
            # Without pipefail, as in a user's shell: `... | head` is fine.
            printed = run("bash", "-eu", "-c", f"exec 2>&1\n{code}", cwd=folder, **variables)
        elif language == "output":
            assert code in printed
        elif language == "bash":
            run_until_large_tables(code, folder, variables)
        elif language == "python":
            run(sys.executable, "-c", code, cwd=folder, **variables)
        elif language == "cpp":
            (folder / "example.cc").write_text(code)
            includes = [f"-I{ROOT / room / 'public'}" for room in ("core", "parallel")]
            library = [f"-L{build / 'lib'}", f"-Wl,-rpath,{build / 'lib'}", "-lslidestar"]
            run(*compiler_of(build), *includes, "example.cc", *library, "-o", "example", cwd=folder)
            run("./example", cwd=folder)
        else:
            # test_packages.py builds the cmake block, and tests/web runs the js one. Any other name would let an
            # example slip past this test.
            assert language in ("text", "cmake", "js"), f"{page.name} has a block in {language!r}: use sh or text"


def path_with(folder, stand_in, script, *others):
    (folder / "stand-ins").mkdir()
    write_script(folder / "stand-ins" / stand_in, script)
    return os.pathsep.join(map(str, [folder / "stand-ins", *others, Path(sys.executable).parent, os.environ["PATH"]]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, build, tmp_path):
    if page.name == "python.md" and not (build / "python").is_dir():
        pytest.skip("the build lacks -DSLIDESTAR_PYTHON=ON")
    (tmp_path / "data").symlink_to(ROOT / "data")
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "bin").symlink_to(build / "bin")
    (tmp_path / "bench").symlink_to(ROOT / "bench")
    # The real scripts would rebuild the programs under test and start these tests again; test_scripts.py covers them.
    (tmp_path / "tools").mkdir()
    write_script(tmp_path / "tools/run", 'exec slidestar "$@"')
    write_script(tmp_path / "tools/test", f'exec "{ROOT}/tools/test" "$@" --help')
    path = path_with(tmp_path, "sbatch", SBATCH, build / "bin")
    run_page(page, tmp_path, build, PATH=path, PYTHONPATH=build / "python", **LOCAL_MPI)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*MANUAL, *ROOT.glob("*/README.md")], ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_manual(command, build):
    usage = run(build / "bin/slidestar", *command.split(), "--help", cwd=ROOT)
    flags = set(re.findall(r"--[a-z-]+", usage))
    assert "--help" in flags
    assert flags <= {flag for page in MANUAL for flag in re.findall(r"--[a-z-]+", prose_of(page))}


@pytest.mark.slow
def test_examples_of_installing(build, tmp_path):
    checkout = copy_checkout(ROOT, tmp_path / "slidestar")
    path = path_with(tmp_path, "sudo", SUDO)
    run_page(INSTALLING, checkout, build, PATH=path, HOME=tmp_path, **compiler_cache(tmp_path))


@pytest.mark.slow
def test_examples_of_developing(build, tmp_path):
    for entry in ROOT.iterdir():
        if entry.name != "build":
            (tmp_path / entry.name).symlink_to(entry)
    (tmp_path / "build").mkdir()
    for name in ("bin", "compile_commands.json"):
        (tmp_path / "build" / name).symlink_to(build / name)
    run_page(DEVELOPING, tmp_path, build)

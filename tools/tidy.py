"""Runs clang-tidy on every C++ file of a unity build: tidy.py BUILD_FOLDER [TARGET...]

Most of clang-tidy's time goes into the libraries' headers, so each target is checked as one file. That file holds the
sources' text rather than #include lines, because the static analyzer and several checks look at the main file alone.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTRA_FLAGS = [
    "-Wno-unknown-warning-option",
    "-Wno-ignored-optimization-argument",
    # At its default depth the analyzer spends seconds on each GoogleTest case.
    *("-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=5000"),
]


@dataclass
class Unit:
    target: str
    sources: list[Path]
    flags: list[str]


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        target = next(part for part in Path(words[output + 1]).parts if part.endswith(".dir")).removesuffix(".dir")
        file = Path(entry["file"])
        names = re.findall(r'#include "(.*)"', file.read_text()) if file.parent.name == "Unity" else [file]
        flags = [word for word in words[1:output] if not word.startswith("-Wa,")]  # those are for the assembler
        units.append(Unit(target, [Path(name).resolve() for name in names], flags))
    return units


def check(unit: Unit, joined: Path) -> bool:
    """Prints the findings, at their places in the real sources."""
    start = time.monotonic()
    texts = {source: source.read_bytes().splitlines() for source in unit.sources}
    joined.write_bytes(b"".join(line + b"\n" for lines in texts.values() for line in lines))
    places = [f"{source}:{number + 1}" for source, lines in texts.items() for number in range(len(lines))]
    folders = [f"-iquote{folder}" for folder in sorted({source.parent for source in unit.sources})]
    command = ["clang-tidy-16", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(joined), "--"]
    done = subprocess.run(command + unit.flags + folders + EXTRA_FLAGS, capture_output=True, text=True, check=False)
    output = done.stdout + (done.stderr if done.returncode else "")
    output = re.sub(re.escape(str(joined)) + r":(\d+)", lambda found: places[int(found[1]) - 1], output)
    print(f"{output}{unit.target}: {len(texts)} files in {time.monotonic() - start:.0f} s", flush=True)
    return done.returncode == 0


def unbuilt_sources(units: list[Unit]) -> list[Path]:
    folders = [folder for folder in ROOT.iterdir() if not folder.name.startswith(("build", ".", "node_modules"))]
    sources = {source for folder in folders for source in folder.glob("**/*.cc")}
    return sorted(sources.difference(*(unit.sources for unit in units)))


def main(build: Path, targets: list[str]) -> int:
    units = read_units(build)
    if targets:
        faults = [f"there is no target {name}" for name in targets if all(unit.target != name for unit in units)]
        units = [unit for unit in units if unit.target in targets]
    else:
        faults = [f"{source} is in no target, so nothing checks it" for source in unbuilt_sources(units)]
    for fault in faults:
        print(fault)

    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))  # the longest jobs first
    (build / "tidy").mkdir(exist_ok=True)
    joined = [build / "tidy" / f"{number}.cc" for number in range(len(units))]
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))) as pool:
        passed = list(pool.map(check, units, joined))
    return 0 if all(passed) and not faults else 1


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))

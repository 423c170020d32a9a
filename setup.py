"""Describes the Python package, and has CMake build its native module."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MANUAL = Path("docs/python.md")


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        build = Path(self.build_temp)
        options = ["-DSLIDESTAR_PYTHON=ON", "-DSLIDESTAR_PROGRAMS=OFF", "-DCMAKE_UNITY_BUILD=ON"]
        subprocess.run(
            ["cmake", "-S", ".", "-B", build, f"-DPython3_EXECUTABLE={sys.executable}", *options], check=True
        )
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        subprocess.run(["cmake", "--build", build, "--target", "slidestar_python", "--parallel", jobs], check=True)
        module = Path(self.get_ext_fullpath(extension.name))  # type: ignore[no-untyped-call]
        module.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(build / "python" / "slidestar" / module.name), str(module))


def sources() -> list[str]:
    """What a source distribution needs."""
    files = [Path("CMakeLists.txt"), MANUAL]
    for folder in ("core", "pdb", "parallel", "tools/arguments", "tools/packaging", "tools/python"):
        files += (path for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".pyc")
    return sorted(map(str, files))


# Setuptools has had the command that makes wheels only since 70.1. Before, it would fail without saying why.
if not any(map(importlib.util.find_spec, ("wheel", "setuptools.command.bdist_wheel"))):
    sys.exit(
        f"{sys.executable} cannot build wheels. Install the package wheel for it, or use another Python: "
        "Debian's python3-wheel serves only /usr/bin/python3."
    )

setup(
    name="slidestar",
    version=re.findall(r"project\(slidestar VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    description="Optimal sliding-tile puzzle solver",
    long_description=MANUAL.read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    python_requires=">=3.9",
    install_requires=["numpy>=1.21"],
    packages=["slidestar"],
    package_dir={"slidestar": "tools/python/slidestar"},
    package_data={"slidestar": ["*.pyi", "py.typed"]},
    ext_modules=[Extension("slidestar._native", sources())],
    cmdclass={"build_ext": BuildWithCMake},
)

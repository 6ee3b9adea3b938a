"""Says at once if this Python cannot install the project, which pip would find only after a long download.

It must run on any Python 3.
"""

import platform
import sys


def problem(version: "tuple[int, int]", system: str, machine: str, musl: bool) -> "str | None":
    another = " Name another, as in: make run PYTHON=python3.13"
    if not (3, 11) <= version <= (3, 14):
        return (
            "Graphtron Explorer needs Python 3.11 to 3.14, and this is " + ".".join(map(str, version)) + "." + another
        )
    if (system, machine) == ("Darwin", "x86_64") and version > (3, 13):
        return "On an Intel Mac, numba has no wheel for Python 3.14." + another
    if system == "Windows" and machine == "ARM64":
        return "On Windows for ARM, clarabel has no wheel. Use Python for x64, or WSL."
    if musl or machine.lower() not in ("x86_64", "amd64", "arm64", "aarch64"):
        return "The solvers have wheels only for x86-64 and ARM64, and on Linux only with glibc (not Alpine)."
    return None


if __name__ == "__main__":
    name = platform.system()
    # On Windows, platform.machine() names the processor even under a Python for x64.
    processor = "AMD64" if "AMD64" in sys.version else platform.machine()
    sys.exit(problem(sys.version_info[:2], name, processor, name == "Linux" and platform.libc_ver()[0] != "glibc"))

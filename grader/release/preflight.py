"""What must hold before a release writes anything."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from grader.build.notebook import KERNEL
from grader.errors import InputError
from grader.release.record import record_path
from grader.secret import SECRET_FOLDER, has_secret_cases, stored_seed

HARMLESS = {".git", ".gitignore", ".DS_Store", SECRET_FOLDER}
INSTALL_KERNEL = "python -m ipykernel install --sys-prefix"


def require_extra() -> None:
    if not find_spec("nbgrader"):
        raise InputError(
            "`grade release` needs nbgrader, which comes with the instructor extra. "
            'In a clone, run: pip install ".[instructor]"'
        )


def require_ours(folder: Path) -> None:
    if set("*?[") & set(str(folder)):
        raise InputError(f"nbgrader cannot find files under {folder}: the path holds *, ? or [.")
    if folder.exists() and not record_path(folder).is_file():
        found = sorted({path.name for path in folder.iterdir()} - HARMLESS)
        if found:
            raise InputError(
                f"{folder} was not made by `grade release` and is not empty (it holds {found[0]}). "
                "Name a new or empty folder."
            )


def require_seed(folder: Path) -> None:
    try:
        stored_seed(folder)
    except FileNotFoundError as error:
        if has_secret_cases(folder):
            raise InputError(
                f"{error.filename} is missing, and a new seed would change the cases that marks "
                "come from. Restore it from a backup, or release into a new folder."
            ) from error


def require_kernel() -> None:
    """Autograde runs the tests in this kernel, so it must exist and have Slopewise."""
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    try:
        program = KernelSpecManager().get_kernel_spec(KERNEL).argv[0]
    except (NoSuchKernel, IndexError, ValueError):
        program = None
    # Jupyter starts a bare "python" with its own interpreter.
    version = "python{}.{}".format(*sys.version_info)
    is_here = program in (sys.executable, "python", "python3", version)
    if program is None or (is_here and not find_spec("ipykernel")):
        raise InputError(
            f"There is no Jupyter kernel named {KERNEL} to run the notebooks. "
            f"Run: pip install ipykernel && {INSTALL_KERNEL}"
        )
    if not is_here and not _can_mark(program):
        raise InputError(
            f"The Jupyter kernel {KERNEL} runs {program}, which is gone or lacks Slopewise. "
            f"To use this Python instead, run: {INSTALL_KERNEL}"
        )


def _can_mark(program: str) -> bool:
    # A kernel may start through a launcher, such as conda's, which cannot be asked this way.
    command = [program, "-P", "-c", "import grader.release, ipykernel"]
    try:
        is_python = Path(program).name.lower().startswith("python")
        return not is_python or not subprocess.run(command, capture_output=True).returncode
    except OSError:
        return False

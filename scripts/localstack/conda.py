"""Programs and libraries from conda-forge, each set in a folder of its own."""

import shutil
from pathlib import Path

from .system import StackError, run


def install(prefix: Path, *packages: str) -> Path:
    """Does nothing if an earlier call put the same packages there. Returns the prefix."""
    receipt, wanted = prefix / "packages.txt", "\n".join(packages) + "\n"
    if receipt.exists() and receipt.read_text() == wanted:
        return prefix
    micromamba = shutil.which("micromamba")
    if micromamba is None:
        raise StackError(
            f"micromamba is needed to get {' and '.join(packages)} from conda-forge: "
            "install it, and put it on the PATH"
        )
    print(f"Installing {' and '.join(packages)} from conda-forge...", flush=True)
    shutil.rmtree(prefix, ignore_errors=True)
    channel = ["-c", "conda-forge", "--override-channels"]
    run([micromamba, "create", "--yes", "--quiet", "--prefix", str(prefix), *channel, *packages])
    receipt.write_text(wanted)
    return prefix

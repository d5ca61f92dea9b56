"""Putting a file in place so that a power cut cannot undo it, and keeping its mode and owner."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a finished file, once it is on the disk. The target is then either wholly the old one or the new."""
    with draft.open("r+b") as written:
        os.fsync(written)
    draft.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def copy_mode(original: Path, copy: Path) -> None:
    """Give a copy the original's mode, though its owner may always write to it."""
    copy.chmod(stat.S_IMODE(original.stat().st_mode) | stat.S_IWUSR)


def copy_owner(original: Path, copy: Path) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # only root may give a file away
            os.chown(copy, original.stat().st_uid, original.stat().st_gid)

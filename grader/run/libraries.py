"""The folders that hold Python and its installed libraries: all that a worker may read."""

import os
import site
import sys

import numpy as np


def library_folders() -> set[str]:
    folders = {
        os.path.dirname(os.__file__),
        os.path.dirname(os.path.dirname(np.__file__)),
        *(folder for folder in site.getsitepackages() if folder != sys.prefix),
        *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []),
        *(os.path.join(sys.base_prefix, name) for name in ("lib", sys.platlibdir, "DLLs")),
    }
    return {os.path.realpath(folder) for folder in folders if os.path.isdir(folder)}

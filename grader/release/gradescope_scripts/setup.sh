#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's image.
set -euo pipefail
umask 022
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

has_seccomp='import ctypes; ctypes.CDLL("libseccomp.so.2")'
if ! { python3 -m pip --version && python3 -c "$has_seccomp"; } >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip libseccomp2
fi

# The image's Python may be too old. uv then fetches one, into a folder that any user can read.
python3 -m pip install --quiet --upgrade --target "$root/tools" uv
export UV_PYTHON_INSTALL_DIR="$root/python" UV_LINK_MODE=copy
rm -rf "$root/venv"
"$root/tools/bin/uv" venv --no-project --python '>=3.11' "$root/venv"

# Add any library that students may import, such as pandas, to the end of this command.
"$root/tools/bin/uv" pip install --python "$root/venv" --compile-bytecode "$root"/source/*.whl

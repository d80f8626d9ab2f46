"""What one function may use over all of its cases. docs/security.md states the same figures."""

CPU_SECONDS = 2.0
# Importing matplotlib or pandas inside a function is slow, and is not an endless loop.
CPU_SECONDS_WITH_LIBRARIES = 7.0
SLEEP_SECONDS = 3.0
WALL_SECONDS = 120.0
# A caller of code that has already timed out gets this share, so one loop is waited for once.
SHARE_AFTER_TIMEOUT = 0.15
MEMORY_BYTES = 2 * 2**30
THREADS = 64
OPEN_FILES = 64
FILE_BYTES = 16 * 2**20
SCRATCH_BYTES = 64 * 2**20
SCRATCH_ENTRIES = 1000

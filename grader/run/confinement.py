"""Confining a worker on Linux: resource limits, Landlock for files, seccomp for all else.

No layer is enough alone. Landlock leaves UDP, Unix sockets and chmod open, and the limit on
processes does not bind root. The rules are prepared once, and each worker applies them to itself.
"""

import contextlib
import ctypes.util
import errno
import os
import resource
from collections.abc import Callable, Iterator
from typing import Any

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import MIN_SCOPE_ABI, get_supported_fs, get_supported_scope
from py_landlock.prctl import set_no_new_privs

from grader.run import limits
from grader.run.libraries import library_folders

SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/usr/share/zoneinfo", "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"),
)
PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
BUNDLED_PACK = os.path.join(PACKAGE_FOLDER, "practice.pack")
IN_SCRATCH = (
    AccessFs.READ_FILE
    | AccessFs.READ_DIR
    | AccessFs.WRITE_FILE
    | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
)
ALLOWED_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync ftruncate
    open openat stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    poll ppoll select pselect6 pause nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday times getrusage getrandom getpid getppid gettid getuid geteuid getgid getegid
    uname sysinfo sched_getaffinity getrlimit setitimer
""".split()  # noqa: SIM905
SONAMES = {"c": "libc.so.6", "seccomp": "libseccomp.so.2"}
CLONE_THREAD = 0x10000
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL and F_SETFL come first. F_SETOWN could aim a signal.
LAST_PLAIN_FCNTL, F_DUPFD_CLOEXEC = 4, 1030
FIONCLEX, FIOCLEX = 0x5450, 0x5451


@contextlib.contextmanager
def _libraries_by_soname() -> Iterator[None]:
    """Both bindings would run ldconfig to learn these names, at a tenth of a verdict's time."""
    search = ctypes.util.find_library
    ctypes.util.find_library = lambda name: SONAMES.get(name) or search(name)
    try:
        yield
    finally:
        ctypes.util.find_library = search


class Confinement:
    """`missing` says why confinement is incomplete here. The layers that work still apply."""

    @_libraries_by_soname()
    def __init__(self, scratch: str) -> None:
        self.missing: list[str] = []
        self._layers: list[Callable[[], None]] = []
        self._descriptors: list[int] = []
        signals_are_scoped = False
        try:
            abi = landlock.get_abi_version()
            ruleset = _file_rules(abi, scratch)
            self._descriptors.append(ruleset)
            self._layers += [set_no_new_privs, lambda: landlock.restrict_self(ruleset, None)]
            signals_are_scoped = abi >= MIN_SCOPE_ABI
        except (landlock.LandlockError, OSError) as error:
            self.missing.append(f"Landlock is not available ({error})")
        try:
            self._layers.append(_call_filter(signals_are_scoped).load)
        except (RuntimeError, OSError) as error:
            self.missing.append(f"seccomp is not available ({error})")

    def close(self) -> None:
        for descriptor in self._descriptors:
            os.close(descriptor)

    def apply(self) -> None:
        for limit, most in (
            (resource.RLIMIT_AS, limits.MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, limits.FILE_BYTES),
            (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_CPU, 10 * int(limits.WALL_SECONDS)),  # if its watchers are killed
        ):
            ceiling = resource.getrlimit(limit)[1]
            value = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(limit, (value, value))
        for layer in self._layers:
            layer()


def _file_rules(abi: landlock.ABIVersion, scratch: str) -> landlock.RulesetFd:
    handled = get_supported_fs(abi)
    attributes = landlock.RulesetAttr()
    attributes.handled_access_fs = handled
    attributes.scoped = get_supported_scope(abi)
    ruleset = landlock.create_ruleset(attributes)

    def allow(path: str, access: AccessFs) -> None:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            return
        rule = landlock.PathBeneathAttr()
        rule.allowed_access, rule.parent_fd = access & handled, descriptor
        landlock.add_rule(ruleset, rule)
        os.close(descriptor)

    for root in {PACKAGE_FOLDER, *library_folders(), *map(os.path.realpath, SYSTEM_PATHS)}:
        if os.path.isdir(root):
            allow(root, AccessFs.READ_DIR)
        for path in _all_but_the_pack(root):
            allow(path, AccessFs.READ_FILE)
    allow(os.devnull, AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE)
    allow(scratch, IN_SCRATCH)
    return ruleset


def _all_but_the_pack(path: str) -> Iterator[str]:
    """Landlock only allows, so a folder above the bundled pack is allowed entry by entry."""
    if not BUNDLED_PACK.startswith(path + os.sep):
        yield from [path] if path != BUNDLED_PACK else []
        return
    for entry in os.scandir(path):
        target = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
        if not (entry.is_symlink() and BUNDLED_PACK.startswith(target)):
            yield from _all_but_the_pack(target)


def _call_filter(signals_are_scoped: bool) -> Any:
    import pyseccomp as seccomp  # raises where libseccomp is not installed

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    argument = seccomp.Arg
    conditional = [
        ("clone", argument(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)),
        ("prlimit64", argument(0, seccomp.EQ, 0), argument(2, seccomp.EQ, 0)),
        ("fcntl", argument(1, seccomp.LE, LAST_PLAIN_FCNTL)),
        ("fcntl", argument(1, seccomp.EQ, F_DUPFD_CLOEXEC)),
        ("ioctl", argument(1, seccomp.EQ, FIOCLEX)),
        ("ioctl", argument(1, seccomp.EQ, FIONCLEX)),
    ]
    # Where Landlock keeps signals inside the worker, `abort` and `raise` can work as usual.
    signalling = ["kill", "tgkill"] if signals_are_scoped else []
    for name, *conditions in [*((name,) for name in ALLOWED_CALLS + signalling), *conditional]:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(seccomp.ALLOW, name, *conditions)
    # clone3 hides its flags from the filter. This answer makes the C library fall back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    return rules

"""Confining a process on Linux: Landlock for which files it reaches, seccomp for all the rest."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

from tracemine.course.folder import PACKAGE, SHARED

SYSTEM_FILES = """/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share /nix/store
    /etc/alternatives /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/passwd
    /dev/urandom /proc/cpuinfo /proc/meminfo /proc/self /proc/stat /sys/devices/system/cpu"""

# Every other system call fails, and so does any that a later kernel adds.
ALLOWED_CALLS = """
    read readv pread64 write writev pwrite64 lseek sendfile close close_range dup dup2 dup3
    flock fsync fdatasync ftruncate fadvise64 pipe pipe2 recvfrom sendto getsockname getsockopt
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir
    fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink
    symlinkat brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy membarrier
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 futex
    fork vfork execve wait4 waitid exit exit_group arch_prctl set_tid_address set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack pause alarm
    getitimer setitimer restart_syscall nanosleep clock_nanosleep clock_gettime clock_getres time
    gettimeofday times getrusage getrlimit getrandom uname sysinfo sched_yield sched_getaffinity
    getcpu getpid getppid gettid getpgrp getpgid getuid geteuid getgid getegid getresuid getresgid
    getgroups
"""
# Landlock cannot keep these to one folder. They do nothing and succeed, so copying a file works.
IGNORED_CALLS = """chmod fchmod fchmodat chown fchown lchown fchownat
    utime utimes utimensat futimesat"""
ATTRIBUTE_CALLS = "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr"
FILE_COMMANDS = "DUPFD DUPFD_CLOEXEC GETFD SETFD GETFL SETFL GETLK SETLK SETLKW"
NEW_NAMESPACES = 0x7E020000  # the CLONE_NEW... flags of <linux/sched.h>
SIGNALS_SCOPED = 6  # from this Landlock ABI on, no signal leaves the confined processes


def obstacle() -> str:
    """Why this machine cannot confine a process, if it cannot."""
    if sys.platform != "linux":
        return "only Linux can confine them"
    import py_landlock

    try:
        py_landlock.get_abi_version()
        import pyseccomp  # noqa: F401  (fails without the system's library)
    except py_landlock.LandlockError:
        return "this kernel has no Landlock, which takes Linux 5.13 or later with it switched on"
    except RuntimeError:
        return "the system's libseccomp is not installed"
    return ""


def confine(private: list[Path]) -> None:
    """From now on this process, and any that it starts, reads libraries and writes only here."""
    import pyseccomp  # noqa: F401  (finds its library with a program that is about to be barred)

    restrict_files(private)
    restrict_calls()


def restrict_files(private: list[Path]) -> None:
    from py_landlock import AccessFs, Landlock

    private = [*private, *(path.resolve() for path in SHARED if path.is_dir())]  # our own masters
    libraries = [
        Path(p) for p in sys.path if p and Path(p).name in ("site-packages", "dist-packages")
    ]
    installs = [
        Path(prefix, part)
        for prefix in (sys.prefix, sys.base_prefix)
        for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    rules = Landlock(strict=False)  # what an older kernel lacks, `restrict_calls` makes up for
    # The package, and not the checkout around it, which has the solutions.
    for root in [*map(Path, SYSTEM_FILES.split()), *installs, *libraries, PACKAGE]:
        for path in readable(root, private):
            listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
            rules.add_path_rule(path, access=AccessFs.READ_FILE | AccessFs.EXECUTE | listing)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.add_path_rule(Path.cwd(), access=~(AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK))
    rules.apply()


def readable(path: Path, private: list[Path]) -> Iterator[Path]:
    """A path, less the private ones in it. Landlock can only allow, so we allow what is beside."""
    if not path.exists() or (path := path.resolve()) in private:
        return
    if any(secret.is_relative_to(path) for secret in private):
        for child in path.iterdir():
            if not child.is_symlink():
                yield from readable(child, private)
    else:
        yield path


def restrict_calls() -> None:
    import fcntl
    import termios

    from py_landlock import get_abi_version
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for name in ALLOWED_CALLS.split():
        calls.add_rule(ALLOW, name)
    for name in IGNORED_CALLS.split():
        calls.add_rule(ERRNO(0), name)
    for name in ATTRIBUTE_CALLS.split():
        calls.add_rule(ERRNO(errno.ENOTSUP), name)
    # Not F_SETOWN, which would have the kernel send a signal for us.
    for command in FILE_COMMANDS.split():
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{command}")))
    # Below ABI 3, Landlock lets a file be truncated by an open that does not ask to write.
    for name, flags in [("open", 1), ("openat", 2)]:
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for request in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO", "FIONREAD"):
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, request)))
    own = [] if get_abi_version() >= SIGNALS_SCOPED else [Arg(0, EQ, os.getpid())]
    for name in ("kill", "tgkill"):
        calls.add_rule(ALLOW, name, *own)
    # The only sockets: asyncio's two ends of one stream, which can reach nothing else.
    stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    calls.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    calls.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))  # limits may be read, and not set
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, NEW_NAMESPACES, 0))
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be seen; libc then uses clone
    calls.load()

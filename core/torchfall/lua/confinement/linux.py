"""A seccomp filter on all threads: every system call fails but those of computing on pipes."""

import ctypes
import errno
import os
import platform
import struct
import sys

from torchfall.lua.confinement.report import EVERYTHING

MACHINES = "x86_64", "aarch64"
"""The order of each pair of numbers below."""
_AUDIT_ARCH, _SECCOMP = (0xC000003E, 0xC00000B7), (317, 277)
CALLS = {
    "read": (0, 63),
    "write": (1, 64),
    "readv": (19, 65),
    "writev": (20, 66),
    "clock_gettime": (228, 113),
    "futex": (202, 98),
    "clock_nanosleep": (230, 115),
    "nanosleep": (35, 101),
    "gettimeofday": (96, 169),
    "time": (201, None),
    "sched_yield": (24, 124),
    "brk": (12, 214),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "munmap": (11, 215),
    "mremap": (25, 216),
    "madvise": (28, 233),
    "getrandom": (318, 278),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "restart_syscall": (219, 128),
    "getpid": (39, 172),
    "gettid": (186, 178),
    "tgkill": (234, 131),
    "close": (3, 57),
    "exit": (60, 93),
    "exit_group": (231, 94),
}

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_NUMBER_AT, _ARCH_AT, _ARGUMENTS_AT = 0, 4, 16  # in struct seccomp_data
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM
_PR_SET_NO_NEW_PRIVS, _SET_MODE_FILTER, _ALL_THREADS, _PROT_EXEC = 38, 1, 1, 4


class _Program(ctypes.Structure):
    _fields_ = ("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)


def _step(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", code, skip_if_so, skip_if_not, value)


def _verdict(call: str) -> list[bytes]:
    """Memory cannot be made executable, and signals, as from `abort`, go only to this process."""
    allow, refuse = _step(_RETURN, _ALLOW), _step(_RETURN, _REFUSE)
    if call in ("mmap", "mprotect"):
        protection = _step(_LOAD, _ARGUMENTS_AT + 2 * 8)
        return [protection, _step(_JUMP_IF_ANY_BIT, _PROT_EXEC, skip_if_so=1), allow, refuse]
    if call == "tgkill":
        process = _step(_LOAD, _ARGUMENTS_AT)
        return [process, _step(_JUMP_IF_EQUAL, os.getpid(), skip_if_not=1), allow, refuse]
    return [allow]


def _filter(machine: int) -> list[bytes]:
    steps = [
        _step(_LOAD, _ARCH_AT),
        _step(_JUMP_IF_EQUAL, _AUDIT_ARCH[machine], skip_if_so=1),
        _step(_RETURN, _REFUSE),
        _step(_LOAD, _NUMBER_AT),
    ]
    for call, numbers in CALLS.items():
        if (number := numbers[machine]) is not None:
            verdict = _verdict(call)
            steps += [_step(_JUMP_IF_EQUAL, number, skip_if_not=len(verdict)), *verdict]
    return [*steps, _step(_RETURN, _REFUSE)]


def _install_filter() -> None:
    if sys.platform != "linux" or platform.machine() not in MACHINES or sys.maxsize < 1 << 32:
        raise OSError(f"it needs Linux, and a 64-bit Python on {' or '.join(MACHINES)}")
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # or a crash would write a file
    machine, libc = MACHINES.index(platform.machine()), ctypes.CDLL(None, use_errno=True)
    steps = _filter(machine)
    program = _Program(len(steps), b"".join(steps))
    arguments = map(ctypes.c_long, (_SECCOMP[machine], _SET_MODE_FILTER, _ALL_THREADS))
    if libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))) or libc.syscall(
        *arguments, ctypes.byref(program)
    ):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


MEANS = [("seccomp", _install_filter, EVERYTHING)]

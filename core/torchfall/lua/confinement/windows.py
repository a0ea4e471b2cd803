"""What a running process can give up on Windows. That is not reading files, nor the network."""

import ctypes
import functools
import sys
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof

from torchfall.lua.confinement.report import PROCESSES, WRITING

assert sys.platform == "win32"

_THIS_PROCESS = c_void_p(-1)
_BASIC_LIMITS, _LIMIT_ACTIVE_PROCESS = 2, 0x8
_DYNAMIC_CODE, _EXTENSION_POINTS, _CHILD_PROCESSES = 2, 6, 13  # the first bit of each forbids
_TOKEN_ADJUST_DEFAULT, _TOKEN_ADJUST_PRIVILEGES = 0x80, 0x20
_TOKEN_INTEGRITY_LEVEL, _SE_GROUP_INTEGRITY, _UNTRUSTED = 25, 0x20, "S-1-16-0"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_security = ctypes.WinDLL("advapi32", use_last_error=True)


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION."""

    _fields_ = (
        ("process_time", c_int64),
        ("job_time", c_int64),
        ("flags", c_uint32),
        ("least_working_set", c_size_t),
        ("most_working_set", c_size_t),
        ("most_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority", c_uint32),
        ("scheduling", c_uint32),
    )


class _Label(ctypes.Structure):
    """TOKEN_MANDATORY_LABEL."""

    _fields_ = ("sid", c_void_p), ("attributes", c_uint32)


def _check(result: int | None) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())


def _join_job() -> None:
    """The job's handle is closed, so that its limits cannot be lifted from inside."""
    limits = _BasicLimits(flags=_LIMIT_ACTIVE_PROCESS, most_processes=1)
    _kernel.CreateJobObjectW.restype = c_void_p
    job = c_void_p(_kernel.CreateJobObjectW(None, None))
    _check(job.value)
    try:
        _check(_kernel.SetInformationJobObject(job, _BASIC_LIMITS, byref(limits), sizeof(limits)))
        _check(_kernel.AssignProcessToJobObject(job, _THIS_PROCESS))
    finally:
        _kernel.CloseHandle(job)


def _forbid(policy: int) -> None:
    flags = c_uint32(1)
    _check(_kernel.SetProcessMitigationPolicy(policy, byref(flags), c_size_t(sizeof(flags))))


def _lower_token() -> None:
    token, sid = c_void_p(), c_void_p()
    access = _TOKEN_ADJUST_DEFAULT | _TOKEN_ADJUST_PRIVILEGES
    _check(_security.OpenProcessToken(_THIS_PROCESS, access, byref(token)))
    try:
        _check(_security.AdjustTokenPrivileges(token, True, None, 0, None, None))
        _check(_security.ConvertStringSidToSidW(_UNTRUSTED, byref(sid)))
        label = _Label(sid, _SE_GROUP_INTEGRITY)
        size = sizeof(label) + _security.GetLengthSid(sid)
        _check(_security.SetTokenInformation(token, _TOKEN_INTEGRITY_LEVEL, byref(label), size))
    finally:
        _kernel.CloseHandle(token)


MEANS = [
    ("job object", _join_job, (PROCESSES,)),
    ("child process policy", functools.partial(_forbid, _CHILD_PROCESSES), (PROCESSES,)),
    ("dynamic code policy", functools.partial(_forbid, _DYNAMIC_CODE), ()),
    ("extension point policy", functools.partial(_forbid, _EXTENSION_POINTS), ()),
    ("untrusted integrity level", _lower_token, (WRITING,)),
]

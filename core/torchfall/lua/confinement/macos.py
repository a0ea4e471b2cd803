"""The system's sandbox, with a profile that denies all but reading the time zone."""

import ctypes

from torchfall.lua.confinement.report import EVERYTHING

PROFILE = b"""
(version 1)
(deny default)
(allow signal (target self))
(allow sysctl-read (sysctl-name-regex #"^hw[.]"))
(allow file-read-metadata (literal "/etc") (literal "/var"))
(allow file-read*
  (literal "/private/etc/localtime")
  (subpath "/private/var/db/timezone")
  (subpath "/usr/share/zoneinfo")
  (subpath "/usr/share/zoneinfo.default"))
"""


def _enter_sandbox() -> None:
    system, error = ctypes.CDLL("/usr/lib/libSystem.B.dylib"), ctypes.c_char_p()
    # With no flags, the first argument is a profile's text and not its name.
    if system.sandbox_init(PROFILE, ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError((error.value or b"it failed").decode(errors="replace"))


MEANS = [("sandbox_init", _enter_sandbox, EVERYTHING)]

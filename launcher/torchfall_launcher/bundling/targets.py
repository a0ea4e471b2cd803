"""The computers that a bundle can be for, in the terms of wheels and of their requirements."""

import platform
import sys
from dataclasses import dataclass

from torchfall.errors import Mistake

PYTHONS = "3.11", "3.12", "3.13", "3.14"
PYTHONS_ON_INTEL_MACS = "3.11", "3.12", "3.13"
OLDEST_GLIBC = 28  # 2.28, which numpy and numba ask for
OLDEST_MACOS = 12


@dataclass(frozen=True)
class TargetSystem:
    """An operating system and processor, with the platform tags of the wheels that suit it."""

    title: str
    family: str  # as `platform.system` says it
    machine: str  # as `platform.machine` says it
    tags: tuple[str, ...]
    conda: str  # as conda-forge says it

    @property
    def platform(self) -> str:
        """As `sys.platform` says it."""
        return "win32" if self.family == "Windows" else self.family.lower()

    @property
    def triple(self) -> str:
        """As LLVM says it."""
        return {
            "Windows": "x86_64-pc-windows-msvc",
            "Darwin": f"{self.machine}-apple-macosx{OLDEST_MACOS}.0",
            "Linux": f"{self.machine}-unknown-linux-gnu",
        }[self.family]


def _linux(title: str, machine: str, conda: str) -> TargetSystem:
    """pip takes a macOS tag to include the older ones, but must be told each glibc."""
    names = [f"manylinux_2_{minor}" for minor in range(OLDEST_GLIBC, 4, -1)] + ["manylinux2014"]
    tags = tuple(f"{name}_{machine}" for name in names)
    return TargetSystem(
        f"Linux on {title}, with glibc 2.{OLDEST_GLIBC} or later", "Linux", machine, tags, conda
    )


def _macos(title: str, machine: str, conda: str) -> TargetSystem:
    title, tag = f"macOS {OLDEST_MACOS} or later on {title}", f"macosx_{OLDEST_MACOS}_0_{machine}"
    return TargetSystem(title, "Darwin", machine, (tag,), conda)


SYSTEMS = {
    "windows": TargetSystem(
        "Windows 10 or later on x86-64", "Windows", "AMD64", ("win_amd64",), "win-64"
    ),
    "macos-arm": _macos("Apple silicon", "arm64", "osx-arm64"),
    "macos-intel": _macos("Intel", "x86_64", "osx-64"),
    "linux": _linux("x86-64", "x86_64", "linux-64"),
    "linux-arm": _linux("64-bit ARM", "aarch64", "linux-aarch64"),
}


@dataclass(frozen=True)
class Target:
    """The system and the Python version that a bundle is for."""

    system: TargetSystem
    python: str

    def __post_init__(self) -> None:
        if self.system == SYSTEMS["macos-intel"] and self.python not in PYTHONS_ON_INTEL_MACS:
            raise Mistake(
                f"numba has no release for Python {self.python} on Intel Macs; "
                f"choose --python {PYTHONS_ON_INTEL_MACS[-1]} or older"
            )

    @property
    def is_windows(self) -> bool:
        return self.system.family == "Windows"

    @property
    def inside(self) -> str:
        """Where in a bundle its `python`, `mods` and `licences` are."""
        return "Torchfall.app/Contents/Resources" if self.system.family == "Darwin" else "."

    @property
    def executable(self) -> str:
        """In `python`. From a FAT stick, Linux runs only files that are named as Windows' are."""
        return {"Windows": "python.exe", "Linux": "bin/python.exe"}.get(
            self.system.family, "bin/python"
        )

    @property
    def site(self) -> str:
        """In `python`, where its packages go."""
        return "Lib/site-packages" if self.is_windows else f"lib/python{self.python}/site-packages"

    def markers(self) -> dict[str, str]:
        """Every value is given, since a missing one would be taken from this computer."""
        family = self.system.family
        return {
            "implementation_name": "cpython",
            "implementation_version": f"{self.python}.0",
            "os_name": "nt" if family == "Windows" else "posix",
            "platform_machine": self.system.machine,
            "platform_python_implementation": "CPython",
            "platform_release": "",
            "platform_system": family,
            "python_full_version": f"{self.python}.0",
            "python_version": self.python,
            "sys_platform": self.system.platform,
        }

    def pip_options(self) -> list[str]:
        return [
            "--only-binary=:all:",
            "--implementation=cp",
            f"--python-version={self.python}",
            f"--abi=cp{self.python.replace('.', '')}",
            *(f"--platform={tag}" for tag in self.system.tags),
        ]


def this_python() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def this_system() -> str:
    family, machine = platform.system(), platform.machine()
    for name, system in SYSTEMS.items():
        # Windows on ARM plays through the Python for x86-64.
        if family == system.family and (machine == system.machine or family == "Windows"):
            return name
    raise Mistake(f"bundles cannot be made on {family} on {machine}")

"""Has numba compile for another system, and run nothing of that.

numba has no option for it, but its LLVM writes code for every system that a bundle can be for.
So `aim_at` replaces each place where numba asks what this computer is, and those where it would
load the code. The process is then good for nothing else.
"""

import ctypes
import importlib
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from llvmlite import binding as llvm
from numba.core import codegen

from torchfall_launcher.bundling.targets import TargetSystem

NAMING_HYPOT = "numba.cpython.mathimpl", "numba.np.math.mathimpl"
"""They read `sys.platform`, since Windows has its own name for that function."""


def _write_code(library: Any) -> None:
    library._compiled_object = library.codegen._tm.emit_object(library._final_module)


def aim_at(system: TargetSystem) -> None:
    """Before anything is compiled. It fails if numba no longer has one of these names."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    nowhere, is_windows = ctypes.c_void_p(), system.family == "Windows"
    replacements: list[tuple[object, str, object]] = [
        (llvm, "get_process_triple", lambda: system.triple),
        (llvm.targets, "get_default_triple", lambda: system.triple),
        (llvm.targets, "os", SimpleNamespace(name="nt" if is_windows else "posix")),
        (codegen.JITCodeLibrary, "_finalize_specific", _write_code),
        (codegen.JitEngine, "get_function_address", lambda *_: ctypes.addressof(nowhere)),
        (codegen.JitEngine, "get_global_value_address", lambda *_: ctypes.addressof(nowhere)),
        (ctypes, "c_long", ctypes.c_int32 if is_windows else ctypes.c_int64),
    ]
    for module in map(importlib.import_module, NAMING_HYPOT):
        replacements.append((module, "sys", SimpleNamespace(platform=system.platform)))
    for replacement in replacements:
        patch.object(*replacement).start()

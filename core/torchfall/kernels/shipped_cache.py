"""Compiled kernels that come with a bundle, in a folder that is only read.

numba's own cache must be writable, and is keyed by the system's exact release. These kernels are
for the processor that it calls generic, and are written once, as the bundle is made.
"""

import os
import pickle
import zlib
from pathlib import Path
from typing import Any

from numba.core import caching, serialize

FOLDER = Path(__file__).with_name("shipped")


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(FOLDER)

    def ensure_cache_path(self) -> None:
        """It is there."""

    def get_source_stamp(self) -> int:
        """The source never changes, though copying changes its date."""
        return 0


class _Format(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Compressed, to about a third."""

    _locator_classes = (_Locator,)

    def reduce(self, compiled: Any) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(compiled)))

    def rebuild(self, context: Any, payload: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(payload)))


class ShippedCache(caching.FunctionCache):  # type: ignore[misc]
    """One kernel's. Whatever it lacks is compiled for as long as the process lives."""

    _impl_class = _Format

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        _, (_system, *processor), code = super()._index_key(signature, codegen)
        return signature, tuple(processor), code

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if os.environ.get("TORCHFALL_SHIP_KERNELS"):
            super().save_overload(signature, compiled)

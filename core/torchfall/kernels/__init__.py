"""Compiled loops over plain arrays: boxes, sweeps, the spatial grid and paths.

Numba's cache does not notice a change in another file. So a kernel calls only kernels of its own
module, and whoever changes a constant in `tables.py` deletes this folder's `__pycache__`.
`NUMBA_DISABLE_JIT=1` runs the same code in the interpreter, for debugging.
"""

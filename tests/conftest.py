import contextlib
import gc
import os

import pytest
from hypothesis import settings

from support.mods import Modded
from support.network import Table
from support.worlds import Arena, arena_content
from torchfall.content.plugins import load_content
from torchfall.engine.warmup import compile_kernels

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _confined(tmp_path_factory):
    """No test touches the user's files, their display or their network."""
    os.environ["TORCHFALL_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["TORCHFALL_INTERFACE"] = "127.0.0.1"
    os.environ["LANGUAGE"] = "en"
    os.environ["ALSOFT_DRIVERS"] = "null"
    os.environ.pop("DISPLAY", None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin as each process starts
    compile_kernels()
    gc.freeze()  # or each full collection would go through every test and library again


@pytest.fixture(scope="session")
def registry():
    return load_content()


@pytest.fixture
def arena():
    return Arena()


@pytest.fixture(scope="session")
def asset_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("assets")


@pytest.fixture
def lay_table(registry):
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **config: stack.enter_context(
            Table(registry, *arguments, **config)
        )


@pytest.fixture
def table(lay_table):
    return lay_table()


@pytest.fixture(scope="session")
def arena_base():
    return arena_content()


@pytest.fixture
def modded(tmp_path, arena_base):
    """Given a script alone, the mod is called `subject`."""
    with contextlib.ExitStack() as stack:

        def start(files, **options):
            files = {"subject": files} if isinstance(files, str) else files
            return stack.enter_context(Modded(tmp_path, files, **{"base": arena_base} | options))

        yield start

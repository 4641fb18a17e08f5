"""How the package uses numba: `kernel` for what Python calls, `step` for what kernels call.

Compiled code allocates nothing: callers pass in every array. That lets numba drop its
reference counting, which would cost time in each call and make threads contend.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core import event

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(rb"^from keel_fkbel\.([\w.]+) import", re.MULTILINE)
_kernels: set[object] = set()


def step[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only compiled code calls, with exact IEEE arithmetic."""
    return _jit(function, no_cpython_wrapper=True, fastmath=False)


def vector_step[Function: Callable[..., Any]](function: Function) -> Function:
    """A step whose sums may be reordered, so that its loops vectorise. It must see no NaN."""
    return _jit(function, no_cpython_wrapper=True, fastmath=True)


def outline[Function: Callable[..., Any]](function: Function) -> Function:
    """A step that mostly calls others, pasted into its one caller.

    numba optimises all that a function calls again at each level, so fewer levels compile faster.
    """
    return _jit(function, inline="always")


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    # numba watches only the function's own file. The name picks the cache file, so with
    # the fingerprint in it an edited callee or an upgrade can never meet stale code.
    function.__qualname__ += "_" + fingerprint(Path(function.__code__.co_filename))
    try:
        compiled = _jit(function, cache=True, nogil=True)
    except RuntimeError:  # neither the install nor the user's cache folder is writable
        compiled = _jit(function, nogil=True)
    _kernels.add(compiled)
    return compiled


def _jit[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    options.update(error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
    return cast(Function, numba.njit(**options)(function))


@cache
def fingerprint(source: Path, package: Path = _PACKAGE) -> str:
    """A hash of a module, of all that it imports from the package, and of the processor."""
    digest = hashlib.sha256(get_host_cpu_name().encode())
    sources = [source]
    for path in sources:
        text = path.read_bytes()
        digest.update(text)
        for module in _IMPORT.findall(text):
            imported = package.joinpath(*module.decode().split(".")).with_suffix(".py")
            if imported not in sources and imported.exists():
                sources.append(imported)
    return digest.hexdigest()[:12]


class _CompileNotice(event.Listener):
    """Explains the wait, once a process."""

    told = False

    def on_start(self, started: Any) -> None:
        if not self.told and started.data["dispatcher"] in _kernels:
            self.told = True
            print("keel-fkbel: compiling for this machine (first run only) ...", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())

"""Where jobs run. This machine's processes and a Dask cluster are both an `Executor`."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any

from keel_fkbel.errors import InputError, import_extra
from keel_fkbel.keel.execution import stop_programs

_SPAWN = get_context("spawn")
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_CONNECT_SECONDS = 10


class LocalWorkers(ThreadPoolExecutor):
    """Each thread feeds one long-lived process.

    Unlike in a `ProcessPoolExecutor`, a process that crashes costs only its own job, and none
    outlives the run, even one that is killed.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count)
        os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
        self._lifeline, self._lifeline_hold = _SPAWN.Pipe(duplex=False)
        self._own = threading.local()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call, (function, args, kwargs))

    def __exit__(self, *exception: object) -> None:
        self.shutdown(wait=False, cancel_futures=True)
        self._lifeline_hold.close()
        self.shutdown()

    def _call(self, call: object) -> Any:
        own = self._own
        if not hasattr(own, "process") or not own.process.is_alive():
            own.line, far_end = _SPAWN.Pipe()
            own.process = _SPAWN.Process(target=_serve, args=(far_end, self._lifeline))
            own.process.start()
            far_end.close()
        try:
            own.line.send(call)
            return own.line.recv()
        except EOFError, OSError:
            own.process.join()
            raise RuntimeError(f"its worker died with code {own.process.exitcode}") from None


def _serve(line: Connection, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the run to act on
    watch = threading.Thread(target=_end_with_run, args=(lifeline,))
    watch.start()
    with suppress(EOFError, OSError):
        while True:
            function, args, kwargs = line.recv()
            line.send(function(*args, **kwargs))
    watch.join()


def _end_with_run(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    try:
        stop_programs()
    finally:
        os._exit(0)


@contextmanager
def cluster_workers(address: str) -> Iterator[Executor]:
    distributed = import_extra("distributed", "cluster")
    try:
        distributed.comm.get_address_host_port(address)  # a Client is slow to give up on a typo
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at '{address}': {error}") from None
    with client:
        yield client.get_executor(pure=False)

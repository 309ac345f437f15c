"""Where the cells of a sweep are worked out: this machine's cores, or a Dask cluster.

Both are a `concurrent.futures.Executor` of module-level functions from JSON to JSON.
"""

import json
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Lock
from typing import Any

from secha.analysis.workers import Worker
from secha.core.errors import SechaError, clipped
from secha.core.messages import Message

PATIENCE_SECONDS = 10
"""How long a scheduler has to answer, and then to find a worker."""


def serve() -> None:
    """A local worker's life: call each function asked for, until the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout, sys.stderr
    for function, job in map(json.loads, sys.stdin):
        print(json.dumps(resolve_name(function)(job)), file=replies, flush=True)


class LocalWorkers(Executor):
    """Fresh interpreters, as `odds` uses. A job whose worker dies raises `BrokenExecutor`.

    Unlike a `ProcessPoolExecutor`, it outlives a worker, stops at once, and never runs the
    caller's script again.
    """

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._started: list[Worker] = []
        self._starting = Lock()
        self._closed = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._threads.submit(self._call, f"{fn.__module__}:{fn.__name__}", *args)

    def _call(self, function: str, job: object) -> object:
        with self._starting:
            if self._closed:
                raise BrokenExecutor
            if self._idle.empty():
                worker, greeting = self._start(), [[str(folder) for folder in sys.path]]
            else:
                worker, greeting = self._idle.get(), []
        reply = worker.ask(*greeting, [function, job])
        if reply is None:
            raise BrokenExecutor
        self._idle.put(worker)
        return reply

    def _start(self) -> Worker:
        try:
            self._started.append(Worker(__name__))
        except OSError as error:  # the system may allow no more processes
            raise BrokenExecutor from error
        return self._started[-1]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the workers at once, whatever they are doing."""
        with self._starting:
            self._closed = True
        for worker in self._started:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._started:
            worker.close()


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    """The cluster of a running scheduler. Any fault of the cluster's is a `SechaError`."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        cause = Message("this needs Dask: install Secha with its extra, as “secha[dask]”")
        raise SechaError(cause, "--scheduler") from None
    place = clipped(address)
    with ExitStack() as cleanup:
        log = logging.getLogger("distributed.client")  # it prints tracebacks of what we report
        cleanup.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        try:
            _knock(address)
            client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except Exception:  # whatever listens there may make Dask raise anything
            cause = Message("no Dask scheduler answers here; an address is like tcp://HOST:8786")
            raise SechaError(cause, place) from None
        cleanup.callback(_close, client)
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except OSError:
            raise SechaError(Message("this scheduler has no workers"), place) from None
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, KilledWorker, ImportError, OSError, RuntimeError) as error:
            cause = Message(
                "the cluster failed ({reason}). Its scheduler and workers must all be running, "
                "with Secha installed",
                reason=type(error).__name__,
            )
            raise SechaError(cause, place) from None


def _knock(address: str) -> None:
    """Greet the scheduler. A client would wait for ever on a port that accepts and stays silent."""
    import asyncio

    from distributed import Security
    from distributed.comm import connect

    async def greet() -> None:
        connecting = connect(address, PATIENCE_SECONDS, **Security().get_connection_args("client"))
        (await asyncio.wait_for(connecting, PATIENCE_SECONDS)).abort()

    with ThreadPoolExecutor(1) as apart:  # a notebook's own thread already runs an event loop
        apart.submit(asyncio.run, greet()).result()


def _close(client: Any) -> None:
    with suppress(OSError):  # the scheduler may be gone
        client.close(timeout=2)

"""Working out a sweep's cells on a Dask cluster, as a `concurrent.futures.Executor`."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

from secha.analysis.design.cells import work_out
from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json
from secha.core.messages import Message

Replies: TypeAlias = Generator[Json, None, None]

_MOST_GIVEN_OUT = 512
_SECONDS_BETWEEN_TICKS = 0.2
"""No wait is longer, since Windows lets no Ctrl-C into one."""
PATIENCE_SECONDS = 10
"""How long a scheduler has to answer, and then to find a worker."""


def on_cluster(jobs: Iterator[Json], address: str, tick: Callable[[], None]) -> Replies:
    """The replies, in order. Unlike a future, a queue has no lock that Ctrl-C could leave held."""
    given_out: deque[SimpleQueue[Future[Json]]] = deque()
    with dask_cluster(address) as executor:
        while True:
            for job in islice(jobs, _MOST_GIVEN_OUT - len(given_out)):
                given_out.append(SimpleQueue())
                executor.submit(work_out, job).add_done_callback(given_out[-1].put)
            if not given_out:
                return
            with suppress(Empty):
                yield given_out[0].get(timeout=_SECONDS_BETWEEN_TICKS).result()
                given_out.popleft()
            tick()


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

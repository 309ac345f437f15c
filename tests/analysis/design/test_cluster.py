"""Sweeps on a real Dask cluster, started here on the loopback interface."""

import logging
import os
import signal
import socket
import sys

import pytest
from distributed import LocalCluster

from secha.analysis.design import cluster as clusters
from secha.analysis.design.sweep import sweep
from secha.core.errors import SechaError
from tests.analysis.design.encounters import MINIONS, scuffle

GRID = ["Rat.count=1..8", "Hero.armour=0..2"]
SAMPLED = {"method": "sample", "fights": 500, "seed": 3}


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # or its status page takes port 8787
        silence_logs=logging.CRITICAL,
    )


def test_a_cluster_of_two_processes_gives_the_local_result_even_if_one_is_killed(monkeypatch):
    here = sweep(scuffle(), GRID, workers=1, **SAMPLED)
    with local_cluster(2) as cluster:
        there = {"scheduler": cluster.scheduler_address, **SAMPLED}
        assert sweep(scuffle(), GRID, **there) == here
        victim, killed = cluster.workers[0].pid, []

        def kill_halfway(progress):
            if progress.done == progress.total // 2 and not killed:
                os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
                killed.append(victim)

        assert sweep(scuffle(), GRID, progress=kill_halfway, **there) == here
        assert killed

        monkeypatch.setattr("secha.analysis.design.cells.VERSION", "0.0")
        with pytest.raises(SechaError, match="another release"):
            sweep(scuffle(), GRID, **there)


def test_a_scheduler_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE_SECONDS", 2)
    with local_cluster(0) as cluster, pytest.raises(SechaError, match="has no workers"):
        sweep(scuffle(), GRID, scheduler=cluster.scheduler_address)


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "ftp://127.0.0.1:{}", "127.0.0.1:x{}"])
def test_a_deaf_or_misspelt_address_gets_one_message(secha, monkeypatch, form):
    monkeypatch.setattr(clusters, "PATIENCE_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        deaf.listen()
        address = form.format(deaf.getsockname()[1])
        ran = secha("sweep", MINIONS, "--vary", "Rat.count=1", "--scheduler", address)
    assert ran.code == 2
    assert ran.err.startswith(f"{address}: no Dask scheduler answers here")


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SechaError, match=r"secha\[dask\]"):
        sweep(scuffle(), GRID, scheduler="unused")

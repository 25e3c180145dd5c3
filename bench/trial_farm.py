"""A PostgreSQL server on loopback and workers for it, which last for one `with` block."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from measure import ROOT, Bench, Command


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit("the farm did not come up")
        time.sleep(0.05)


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started, living or dead."""
    with suppress(FileNotFoundError, ProcessLookupError):
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
        children = subprocess.run(["pgrep", "-P", str(pid)], stdout=subprocess.PIPE).stdout.split()
        return ticks / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)
    return 0


class TrialFarm:
    def __init__(self, bench: Bench, name: str) -> None:
        self.gavel = bench.gavel
        self.folder = bench.folder / name
        (self.folder / "server").mkdir(parents=True)
        # The server may run as another user.
        bench.folder.chmod(0o711)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = str(probe.getsockname()[1])
        # The queue's functions serve only a session that states its version, so psql and pgbench do too.
        self.url = f"postgresql://gavel:trial@127.0.0.1:{self.port}/postgres?options=-cgavel.version%3D2"
        self.workers: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> "TrialFarm":
        self.start_server()
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self.workers):
            self.stop_worker(name)
        self.stop_server(signal.SIGQUIT)

    def start(self, command: Command) -> "subprocess.Popen[bytes]":
        with open(self.folder / "log", "ab") as log:
            return subprocess.Popen(command, stdout=log, stderr=log)

    def cpu(self) -> float:
        return sum(cpu_seconds(process.pid) for process in (self.server, *self.workers.values()))

    def log(self) -> str:
        return (self.folder / "log").read_text()

    def sql(self, statement: str) -> str:
        return subprocess.check_output(["psql", "-XAtc", statement, self.url], text=True).strip()

    def start_server(self) -> None:
        self.server = self.start(
            [ROOT / "scripts/trial-postgres", self.folder / "server", self.port, "trial"]
        )
        wait_until(lambda: subprocess.call(["pg_isready", "-qd", self.url]) == 0)

    def stop_server(self, how: signal.Signals) -> None:
        self.server.send_signal(how)
        self.server.wait()

    def start_worker(self, name: str, cache: str, *options: str) -> None:
        ready = self.log().count("is ready for")
        launch = ["env", f"GAVEL_CACHE={self.folder / cache}", "setpriv", "--pdeathsig", "KILL"]
        self.workers[name] = self.start([*launch, self.gavel, "worker", "--farm", self.url, *options])
        wait_until(lambda: self.log().count("is ready for") > ready)

    def stop_worker(self, name: str) -> None:
        worker = self.workers.pop(name)
        worker.kill()
        worker.wait()

    def pause_worker(self, name: str, seconds: float) -> None:
        self.workers[name].send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        self.workers[name].send_signal(signal.SIGCONT)

"""What the benchmarks share: data, a Neo4j server, timing, and the table of ratios."""

import multiprocessing
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks.memory import peak_mb
from tests.servers import scripted_neo4j


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    peak_mb: float


Time = TypeVar("Time", Cost, float)


def data_folder() -> Path:
    folder = os.environ.get("THETAGRAPH_TEST_DATA")
    return Path(folder) if folder else sys.exit("Set THETAGRAPH_TEST_DATA to the real corpora.")


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that also holds the cache, so that every run starts cold."""
    with TemporaryDirectory(prefix="thetagraph-bench-") as folder:
        os.environ["THETAGRAPH_CACHE"] = f"{folder}/cache"
        yield Path(folder)


@contextmanager
def neo4j_server() -> Iterator[str]:
    if url := os.environ.get("THETAGRAPH_TEST_NEO4J"):
        yield url
    else:
        with scripted_neo4j() as url:
            yield url


def ewt_repeated(times: int, folder: Path) -> Path:
    """All of EWT that many times over in one file, 254,829 words each time."""
    files = sorted((data_folder() / "ud-ewt-r2.5").glob("*.conllu"))
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    path = folder / f"ewt-x{times}.conllu"
    with path.open("w", encoding="utf-8") as stream:
        for copy in range(times):
            stream.write(re.sub(r"(?m)^(# (?:sent_id|newdoc id) = )", rf"\g<1>{copy}-", text))
    return path


def best_seconds(job: Callable[[], object], runs: int = 3) -> float:
    """The shortest wall time of some runs in this process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def isolated(job: Callable[..., object], *arguments: object) -> Cost:
    """The cost of a module-level function in a fresh process, with the imports inside it."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, job, arguments).result()


def quickest(rounds: Iterable[Sequence[Time]]) -> list[Time]:
    """Each job's quickest run. The jobs take turns, so that a slow spell hits them alike."""
    return [min(runs) for runs in zip(*rounds, strict=True)]


def command_cost(store: str, arguments: Sequence[str], folder: Path) -> Cost:
    """The cost of `thetagraph` with these arguments, start-up included."""
    peak = folder / "peak"
    # The command reports its own peak: the one that the kernel keeps would include ours.
    program = (
        "import atexit, pathlib; from thetagraph.cli import main; from benchmarks.memory import *;"
        f"atexit.register(lambda: pathlib.Path({str(peak)!r}).write_text(str(peak_mb()))); main()"
    )
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        cwd=folder,
        env=os.environ | {"THETAGRAPH_STORE": store, "PYTHONPATH": str(Path(__file__).parents[1])},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(f"thetagraph {' '.join(arguments)} failed: {done.stderr}")
    return Cost(time.perf_counter() - start, float(peak.read_text()))


def _measure(job: Callable[..., object], arguments: Sequence[object]) -> Cost:
    seconds = best_seconds(lambda: job(*arguments), runs=1)
    return Cost(seconds, peak_mb())


def print_ratio(
    job: str, ours: float, peer: str, theirs: float, target: float, unit: str = "s"
) -> None:
    """One line for one target. Less is better, so give rates as time per request."""
    ratio = theirs / ours
    verdict = "met" if ratio >= target else "MISSED"
    print(
        f"{job}: {ours:.4g} {unit}; {peer}: {theirs:.4g} {unit}; "
        f"{ratio:.2f}x, target {target:g}x {verdict}",
        flush=True,
    )

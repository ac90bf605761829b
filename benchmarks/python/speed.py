"""Times the Python package beside the command and scikit-learn, as whole processes."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

JOBS = Path(__file__).with_name("jobs.py")
KNOWN = ["--variance", "1", "--range", "0.1", "--nugget", "0.01", "--json", "--quiet"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    answer: dict[str, Any]


def medians(commands: list[list[str]], launches: int) -> list[Timing]:
    """The commands take turns, so that a drift in the machine's speed does not bias their ratio."""
    rounds = [[launch(command) for command in commands] for _ in range(launches)]
    return [
        Timing(statistics.median(run.seconds for run in runs), runs[0].answer)
        for runs in zip(*rounds, strict=True)
    ]


def launch(command: list[str]) -> Timing:
    start = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return Timing(time.perf_counter() - start, json.loads(output))


def job(name: str, argument: object) -> list[str]:
    return [sys.executable, str(JOBS), name, str(argument)]


def write_table(folder: Path, size: int) -> Path:
    """Random points in the unit square, with noisy values of a sum of waves at all scales."""
    random = np.random.default_rng(0)
    points = random.random((size, 2))
    values = 0.1 * random.standard_normal(size)
    for _ in range(200):
        # The spectrum of the exponential kernel is Cauchy's distribution.
        frequency = random.standard_normal(2) / abs(random.standard_normal()) / 0.1
        values += 0.1 * np.cos(points @ frequency + random.uniform(0, 2 * np.pi))
    file = folder / f"{size}.csv"
    np.savetxt(file, np.c_[points, values], "%.9f", ",", header="x,y,value", comments="")
    return file


def figure(name: str, value: float, verdict: str = "") -> None:
    print(f"{name:<76} {value:10.4g}  {verdict}".rstrip(), flush=True)


def beside_the_command(title: str, key: str, commands: list[list[str]], launches: int) -> None:
    command, package = medians(commands, launches)
    ratio = package.seconds / command.seconds
    figure(f"{title}: the command, seconds", command.seconds)
    figure(f"{title}: Python, seconds", package.seconds)
    verdict = "met" if ratio <= 1.2 else "MISSED"
    figure(f"{title}: Python over the command", ratio, f"target at most 1.2: {verdict}")
    figure(f"{title}: difference in {key}", package.answer[key] - command.answer[key])


def beside_scikit_learn(title: str, task: str, table: Path, launches: int) -> None:
    ours, theirs = medians([job(task, table), job(f"{task}_dense", table)], launches)
    figure(f"{title}: tilechol, seconds", ours.seconds)
    figure(f"{title}: scikit-learn, seconds", theirs.seconds)
    figure(f"{title}: scikit-learn over tilechol", theirs.seconds / ours.seconds)
    for key, value in ours.answer.items():
        difference = np.abs(np.subtract(value, theirs.answer[key])).max()
        figure(f"{title}: greatest difference in {key}", difference)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/python/run", description=__doc__)
    parser.add_argument("--launcher", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--points", type=int, default=262_144, help="beside the command; a square")
    parser.add_argument("--krige-points", type=int, default=12_000, help="beside scikit-learn")
    parser.add_argument("--fit-points", type=int, default=4_000, help="beside scikit-learn")
    parser.add_argument("--launches", type=int, default=3, help="for each median")
    options = parser.parse_args()
    size, launches = options.points, options.launches

    factor = [options.launcher, "factor", "--grid", str(size), *KNOWN]
    beside_the_command(f"factor {size:,}", "logdet", [factor, job("factor", size)], launches)
    with tempfile.TemporaryDirectory() as folder:
        table = write_table(Path(folder), size)
        loglik = [options.launcher, "loglik", "--data", str(table), "--value", "value", *KNOWN]
        beside_the_command(f"loglik {size:,}", "loglik", [loglik, job("loglik", table)], launches)
        for task, size in ("krige", options.krige_points), ("fit", options.fit_points):
            beside_scikit_learn(f"{task} {size:,}", task, write_table(Path(folder), size), launches)


if __name__ == "__main__":
    main()

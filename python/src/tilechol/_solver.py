"""A solver of the library, whose calls show progress, pass warnings on and stop at Ctrl-C."""

import math
import queue
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent import futures
from dataclasses import dataclass
from typing import TypeVar

import jpype
from tqdm import tqdm

from tilechol import _arguments, _jvm
from tilechol._errors import translating, warn
from tilechol._jvm import Java

_Result = TypeVar("_Result")

_POLL_SECONDS = 0.1
_SILENT_SECONDS = 2
_LOG_INTERVAL_SECONDS = 5


@dataclass(frozen=True)
class SolverOptions:
    accuracy: float | None
    tolerance: float | None
    factorization: str
    tile_size: int | None
    lookahead: int | None
    threads: int | None
    seed: int
    memory: str | None
    quiet: bool


class _Listener:
    """Hears the library on its threads, and keeps what it hears for the calling one."""

    def __init__(self) -> None:
        self.warnings: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.status = ""

    def on_warning(self, text: Java) -> None:
        self.warnings.put(str(text))

    def on_progress(self, progress: Java) -> None:
        done, left = progress.fraction(), progress.secondsLeft()
        estimate = f", about {math.ceil(left)} s left" if math.isfinite(left) else ""
        self.status = f"{done:.0%} of a factorization{estimate}" if done < 1 else ""

    def on_step(self, step: Java) -> None:
        self.status = (
            f"evaluation {step.number()}, on {step.size():,} points; "
            f"best log-likelihood {step.bestValue():.2f}"
        )


class Solver:
    """Its threads and factors last until it is closed or collected."""

    def __init__(self, options: SolverOptions) -> None:
        _jvm.start(options.memory)
        self._quiet = options.quiet
        # Java holds the listener, so the listener must not hold this: neither collector could
        # free such a cycle.
        self.listener = _Listener()
        self.java = _build(options, self.listener)
        self._release = weakref.finalize(self, _close, self.java)

    @property
    def closed(self) -> bool:
        return not self._release.alive

    def close(self) -> None:
        self._release()

    def run(self, activity: str, work: Callable[[], _Result]) -> _Result:
        """Does the work on another thread, since Python sees no signal during a call of Java."""
        java_thread: futures.Future[Java] = futures.Future()
        result: futures.Future[_Result] = futures.Future()
        thread = threading.Thread(target=_work, args=(work, java_thread, result), daemon=True)
        self.listener.status = ""
        thread.start()
        try:
            self._watch(activity, result)
        finally:
            if not result.done():
                java_thread.result().interrupt()
            thread.join()
            while not self.listener.warnings.empty():
                warn(self.listener.warnings.get())
        return result.result()

    def _watch(self, activity: str, result: futures.Future[_Result]) -> None:
        if futures.wait([result], _POLL_SECONDS).done:
            return
        is_terminal = sys.stderr is not None and sys.stderr.isatty()
        with tqdm(
            desc=activity,
            bar_format="{desc}: {elapsed}{postfix}",
            delay=_SILENT_SECONDS,
            mininterval=_POLL_SECONDS if is_terminal else _LOG_INTERVAL_SECONDS,
            miniters=0,
            leave=False,
            disable=self._quiet or sys.stderr is None,
        ) as line:
            while not futures.wait([result], _POLL_SECONDS).done:
                line.set_postfix_str(self.listener.status, refresh=False)
                line.update(0)


def _work(
    work: Callable[[], _Result],
    java_thread: futures.Future[Java],
    result: futures.Future[_Result],
) -> None:
    threads = jpype.JClass("java.lang.Thread")
    java_thread.set_result(threads.currentThread())
    try:
        with translating():
            result.set_result(work())
    except BaseException as failure:
        result.set_exception(failure)
    finally:
        threads.detach()


def _build(options: SolverOptions, listener: _Listener) -> Java:
    kind = _jvm.constant(_jvm.api("FactorizationKind"), "factorization", options.factorization)
    builder = _jvm.api("Solver").builder().factorization(kind)
    builder.seed(_arguments.integer("seed", options.seed, bits=64))
    if options.accuracy is not None:
        builder.accuracy(_arguments.number("accuracy", options.accuracy))
    if options.tolerance is not None:
        builder.tolerance(_arguments.number("tolerance", options.tolerance))
    if options.tile_size is not None:
        builder.tileSize(_arguments.integer("tile_size", options.tile_size))
    if options.lookahead is not None:
        builder.lookahead(_arguments.integer("lookahead", options.lookahead))
    if options.threads is not None:
        builder.threads(_arguments.integer("threads", options.threads))
    # Python processes under one mpirun or srun each work alone.
    builder.transport(_jvm.api("Transport").LOOPBACK)
    return builder.onWarning(listener.on_warning).onProgress(listener.on_progress).build()


def _close(solver: Java) -> None:
    if not _jvm.is_forked():
        solver.close()

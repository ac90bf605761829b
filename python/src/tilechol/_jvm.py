"""Starts this process's one JVM, and moves names and arrays to and from it."""

import faulthandler
import os
import shlex
import subprocess
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import jpype
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilechol._errors import BadInputError, TilecholError, warn

Java: TypeAlias = Any
Floats: TypeAlias = NDArray[np.float64]

RUNTIME = Path(__file__).parent / "runtime"

_BAD_OPTION = 2  # The launcher's exit code.
_EMBEDDING_FLAGS = [
    "-Xrs",  # Ctrl-C and the other signals stay Python's.
    "--enable-native-access=ALL-UNNAMED",
]


@dataclass(frozen=True)
class _Start:
    process: int
    memory: str | None


_start: _Start | None = None
_starting = threading.Lock()


def start(memory: str | None) -> None:
    """Starts the JVM with a heap of that size, unless it runs."""
    global _start
    with _starting:
        if _start is None:
            _launch(memory)
            _start = _Start(os.getpid(), memory)
    require_own_process()
    if memory not in (None, _start.memory):
        heap = jpype.JClass("java.lang.Runtime").getRuntime().maxMemory() / 2**30
        warn(
            f"memory={memory!r} has no effect: an earlier call fixed this process's heap, "
            f"at {heap:.3g} GiB"
        )


def is_forked() -> bool:
    """Whether this process is a copy of the one that started the JVM, without its threads."""
    return _start is not None and _start.process != os.getpid()


def require_own_process() -> None:
    if is_forked():
        raise TilecholError(
            "a forked process cannot use its parent's JVM. Start workers with joblib, or with "
            'multiprocessing.get_context("spawn")'
        )


def _launch(memory: str | None) -> None:
    if jpype.isJVMStarted():
        raise TilecholError(
            "another package has started this process's JVM, without tilechol's flags. Call "
            "tilechol first, or run the two in separate processes"
        )
    jdk, flags = _ask_launcher(memory)
    # The JVM handles SIGSEGV in normal running. If faulthandler were switched off after its
    # start, as pytest does, that would remove the JVM's handler too.
    faulthandler.disable()
    jpype.startJVM(
        *flags,
        *_EMBEDDING_FLAGS,
        jvmpath=jdk / "lib/server" / ("libjvm.dylib" if sys.platform == "darwin" else "libjvm.so"),
        classpath=[RUNTIME / "lib/tilechol.jar", *jpype.getClassPath().split(os.pathsep)],
        interrupt=False,
    )
    # As in the command: --add-modules would print a warning at each start.
    jpype.JClass("jdk.internal.module.Modules").loadModule("jdk.incubator.vector")
    locale = jpype.JClass("java.util.Locale")
    locale.setDefault(locale.ROOT)


def _ask_launcher(memory: str | None) -> tuple[Path, list[str]]:
    option = [] if memory is None else ["--memory", str(memory)]
    script = subprocess.run(
        ["bash", str(RUNTIME.with_name("start.sh")), *option], stdout=subprocess.PIPE, check=False
    )
    answer = os.fsdecode(script.stdout)
    if script.returncode != 0:
        error = BadInputError if script.returncode == _BAD_OPTION else TilecholError
        raise error(answer.removeprefix("--"))
    jdk, *words = answer.split("\0")[:-1]
    flags = []
    for word in words:  # Only the java command reads an @FILE.
        is_file = word.startswith("@")
        flags += shlex.split(Path(word[1:]).read_text(), comments=True) if is_file else [word]
    return Path(jdk), flags


def inputs(name: str) -> Java:
    """A class of the library's API for points and covariances."""
    return jpype.JClass(f"dev.tilechol.inputs.api.{name}")


def api(name: str) -> Java:
    """A class of the solver's API."""
    return jpype.JClass(f"dev.tilechol.solver.api.{name}")


def constant(enum: Java, argument: str, value: object, but: str = "") -> Java:
    """The enum's constant that an argument names in lower case."""
    choices = {str(each.name()).lower(): each for each in enum.values() if each.name() != but}
    if not isinstance(value, str) or value not in choices:
        raise BadInputError(f"{argument} must be one of {', '.join(choices)}, not {value!r}")
    return choices[value]


def doubles(values: ArrayLike) -> Java:
    """A copy as a double[], or as a double[][] of the rows."""
    return jpype.JArray.of(np.ascontiguousarray(values, dtype=np.float64))


def strings(values: Iterable[str]) -> Java:
    return jpype.JArray(jpype.JString)(list(values))


def floats(array: Java) -> Floats:
    """A copy of a double[] or a double[][]."""
    return np.array(array, dtype=np.float64)

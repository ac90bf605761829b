"""What the package does to its process: the JVM's start, signals, threads and forks."""

import gc
import os
import pickle
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jpype
import pytest
from numpy.testing import assert_array_equal

import tilechol

PRELUDE = """
import os, pickle, sys, jpype, numpy as np, tilechol
def factor(n, dimensions=2, **options):
    points = np.random.default_rng(0).random((n, dimensions))
    return tilechol.factor(points, variance=1, range=1, nugget=0.1, **options)
"""


def python(code, **options):
    command = [sys.executable, "-u", "-c", PRELUDE + code]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def output_of(code, **options):
    out, err = python(code, **options).communicate(timeout=300)
    assert not err
    return out.decode().splitlines()


def test_the_jvm_has_the_launchers_flags():
    lines = output_of(
        """
try:
    factor(10, memory="lots")
except tilechol.BadInputError as error:
    print(error)
factor(10, memory="64m", quiet=True)
print(*jpype.JClass("java.lang.management.ManagementFactory").getRuntimeMXBean().getInputArguments())
try:
    factor(20000, 3, quiet=True)
except MemoryError as error:
    print(error)
""",
        env=os.environ | {"TILECHOL_JAVA_OPTS": "-Dmine=1"},
    )
    assert lines[0] == 'memory must be a size such as 512m or 8g, not "lots".'
    wanted = {"-Xmx64m", "-XX:+UseSerialGC", "-XX:CompileCommand=quiet", "-Dmine=1"}
    assert wanted <= set(lines[1].split())
    assert 'memory="16g"' in lines[2]


def test_says_how_to_get_a_jdk(tmp_path):
    shutil.copytree(Path(tilechol.__file__).parent, tmp_path / "tilechol")
    with (tmp_path / "tilechol/runtime/scripts/tools.sh").open("a") as script:
        script.write("least_java=999\ninstall_tool() { false; }\n")
    code = "try: factor(10)\nexcept tilechol.TilecholError as error: print(error)"
    (message,) = output_of(code, cwd=tmp_path)
    assert message.startswith("tilechol needs JDK 999 or newer")
    assert "JAVA_HOME" in message


def test_long_work_shows_progress_and_stops_at_ctrl_c():
    code = """
try:
    factor(30000, memory="5g", tolerance=0, threads=1)
except KeyboardInterrupt:
    print("stopped", factor(10, quiet=True).size)
"""
    # Run to its end, this dense factorization would take minutes.
    with python(code) as child:
        try:
            shown = b""
            while b"% of a factorization" not in shown:
                more = child.stderr.read1()
                assert more, shown
                shown += more
            child.send_signal(signal.SIGINT)
            out, _ = child.communicate(timeout=60)
        finally:
            child.kill()
    assert b"factoring: 00:" in shown
    assert (out, child.returncode) == (b"stopped 10\n", 0)


def test_a_new_process_reads_a_pickle_and_its_fork_is_refused(
    tmp_path, points, values, sites, known
):
    model = tilechol.GaussianProcess(**known, fix="all", quiet=True).fit(points, values)
    (tmp_path / "model").write_bytes(pickle.dumps((model, sites)))
    code = """
import warnings
model, sites = pickle.load(open("model", "rb"))
print(model.predict(sites).tolist())
warnings.simplefilter("ignore", DeprecationWarning)
if os.fork() == 0:
    try:
        model.predict(sites)
    except tilechol.TilecholError as error:
        print(error)
    os._exit(0)
os.wait()
"""
    means, refusal = output_of(code, cwd=tmp_path)
    assert means == str(model.predict(sites).tolist())
    assert "spawn" in refusal


def test_a_later_heap_size_is_a_warning(points, known):
    tilechol.factor(points, **known)
    with pytest.warns(tilechol.TilecholWarning, match="memory='1g' has no effect"):
        tilechol.factor(points, **known, memory="1g")


def test_threads_share_a_model(points, values, sites, known):
    model = tilechol.GaussianProcess(**known, fix="all").fit(points, values)
    with ThreadPoolExecutor(4) as pool:
        for means in pool.map(pickle.loads(pickle.dumps(model)).predict, 8 * [sites]):
            assert_array_equal(means, model.predict(sites))


def test_a_dropped_model_leaves_no_threads(points, values, known):
    def threads():
        return set(jpype.JClass("java.lang.Thread").getAllStackTraces().keySet())

    tilechol.factor(points, **known).close()
    before = threads()
    model = tilechol.GaussianProcess(**known, fix="all").fit(points, values)
    started = threads() - before
    assert started
    del model
    gc.collect()
    for thread in started:
        thread.join(10_000)
        assert not thread.isAlive()

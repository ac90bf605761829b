package dev.tilechol.benchmarks.speed;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.SplittableRandom;

/** The system's OpenBLAS, as a yardstick. */
@SuppressWarnings("restricted")
final class OpenBlas {
  private static final int COLUMN_MAJOR = 102;
  private static final int PLAIN = 111;
  private static final int TRANSPOSED = 112;
  private static final Set<String> AVX512_CORES =
      Set.of("SkylakeX", "Cooperlake", "SapphireRapids");
  private static final Set<String> AVX2_CORES = Set.of("Haswell", "Zen");

  private static final SymbolLookup LIBRARY =
      SymbolLookup.libraryLookup("libopenblas.so.0", Arena.global());
  private static final MethodHandle GEMM =
      function(
          "cblas_dgemm",
          FunctionDescriptor.ofVoid(
              JAVA_INT,
              JAVA_INT,
              JAVA_INT,
              JAVA_INT,
              JAVA_INT,
              JAVA_INT,
              JAVA_DOUBLE,
              ADDRESS,
              JAVA_INT,
              ADDRESS,
              JAVA_INT,
              JAVA_DOUBLE,
              ADDRESS,
              JAVA_INT));

  private OpenBlas() {}

  private static MethodHandle function(String name, FunctionDescriptor descriptor) {
    return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), descriptor);
  }

  /** The name of the kernels in use; fails if they are narrower than this processor allows. */
  static String checkedCore() throws IOException {
    String core =
        ((MemorySegment) call("openblas_get_corename", FunctionDescriptor.of(ADDRESS)))
            .reinterpret(64)
            .getString(0);
    String cpu = Files.readString(Path.of("/proc/cpuinfo"));
    Set<String> best =
        cpu.contains("avx512vl") ? AVX512_CORES : cpu.contains("avx2") ? AVX2_CORES : Set.of(core);
    if (!best.contains(core)) {
      throw new IllegalStateException(
          "OpenBLAS runs its " + core + " kernels; set OPENBLAS_CORETYPE to one of " + best);
    }
    return core;
  }

  static void useThreads(int threads) {
    call("openblas_set_num_threads", FunctionDescriptor.ofVoid(JAVA_INT), threads);
  }

  static MemorySegment random(int rows, int columns, Arena arena) {
    var random = new SplittableRandom(1);
    MemorySegment matrix = arena.allocate((long) rows * columns * Double.BYTES, 64);
    for (long i = 0; i < (long) rows * columns; i++) {
      matrix.setAtIndex(JAVA_DOUBLE, i, random.nextDouble(-1, 1));
    }
    return matrix;
  }

  /** C += op(A) op(B). */
  static void gemm(ProductShape shape, MemorySegment a, MemorySegment b, MemorySegment c) {
    boolean flipA = shape.form() == ProductShape.Form.INNER;
    boolean flipB = shape.form() == ProductShape.Form.OUTER;
    int m = shape.m();
    int n = shape.n();
    int k = shape.k();
    try {
      GEMM.invokeExact(
          COLUMN_MAJOR,
          flipA ? TRANSPOSED : PLAIN,
          flipB ? TRANSPOSED : PLAIN,
          m,
          n,
          k,
          1.0,
          a,
          flipA ? k : m,
          b,
          flipB ? n : k,
          1.0,
          c,
          m);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** The seconds that dpotrf alone takes for n rows. */
  static double potrfSeconds(int n, int threads) {
    useThreads(threads);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment a = random(n, n, arena);
      for (long i = 0; i < n; i++) {
        a.setAtIndex(JAVA_DOUBLE, i * n + i, n);
      }
      MemorySegment size = arena.allocateFrom(JAVA_INT, n);
      MemorySegment info = arena.allocate(JAVA_INT);
      long start = System.nanoTime();
      call(
          "dpotrf_",
          FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS),
          arena.allocateFrom("L"),
          size,
          a,
          size,
          info);
      if (info.get(JAVA_INT, 0) != 0) {
        throw new IllegalStateException("dpotrf returned " + info.get(JAVA_INT, 0));
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }

  /** A call of a LAPACK routine, all of whose arguments are addresses. */
  static Runnable lapack(String name, MemorySegment... arguments) {
    var layouts = Collections.nCopies(arguments.length, ADDRESS).toArray(MemoryLayout[]::new);
    MethodHandle bound =
        MethodHandles.insertArguments(
            function(name, FunctionDescriptor.ofVoid(layouts)), 0, (Object[]) arguments);
    return () -> {
      try {
        bound.invokeExact();
      } catch (Throwable failure) {
        throw new IllegalStateException(failure);
      }
    };
  }

  private static Object call(String name, FunctionDescriptor descriptor, Object... arguments) {
    try {
      return function(name, descriptor).invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }
}

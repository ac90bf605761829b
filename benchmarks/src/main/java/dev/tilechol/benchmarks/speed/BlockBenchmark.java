package dev.tilechol.benchmarks.speed;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.block.RowInterpolation;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One kernel on a block of 80 rows, on one thread. Each but the product first copies its input. */
@State(Scope.Thread)
public class BlockBenchmark {
  private static final int M = 80;
  private static final int N = 60;
  private static final int K = 40;

  /** In LAPACK's terms: dgemm, dpotrf, dtrtri, dpstrf and dgeqp3. */
  public enum Operation {
    PRODUCT,
    CHOLESKY,
    WHITENER,
    PIVOTED_CHOLESKY,
    INTERPOLATION
  }

  @Param public Operation kernel = Operation.PRODUCT;

  private final Workspace work = new Workspace();
  private final Matrix wide = Matrix.padded(M, K);
  private final Matrix right = Matrix.padded(K, N);
  private final Matrix sum = Matrix.padded(M, N);
  private final Matrix definite = Matrix.padded(M, M);
  private final Matrix deficient = Matrix.padded(M, M);
  private final MemorySegment scratch = Arena.global().allocate(JAVA_DOUBLE, M * M);
  private final MemorySegment more = Arena.global().allocate(JAVA_DOUBLE, M * M);
  private final MemorySegment reflectors = Arena.global().allocate(JAVA_DOUBLE, M);
  private final MemorySegment pivots = Arena.global().allocate(JAVA_INT, M);
  private BlockCholesky root;
  private MemorySegment input;
  private Runnable theirs;

  @Setup
  public void allocate() {
    var random = new Random(1);
    Arrays.setAll(wide.data(), _ -> random.nextDouble(-1, 1));
    Arrays.setAll(right.data(), _ -> random.nextDouble(-1, 1));
    BlockProducts.addOuter(wide, wide, deficient, work);
    Blocks.copy(deficient, definite);
    IntStream.range(0, M).forEach(i -> definite.set(i, i, definite.get(i, i) + 1));
    root = BlockCholesky.of(definite, new Workspace());
    OpenBlas.useThreads(1);
    input =
        outside(
            switch (kernel) {
              case PRODUCT, INTERPOLATION, PIVOTED_CHOLESKY -> deficient;
              case CHOLESKY -> definite;
              case WHITENER -> root.root();
            });
    MemorySegment m = integer(M);
    MemorySegment info = integer(0);
    MemorySegment lower = Arena.global().allocateFrom("L");
    var shape = new ProductShape(ProductShape.Form.PLAIN, M, N, K);
    theirs =
        switch (kernel) {
          case PRODUCT -> () -> OpenBlas.gemm(shape, input, input, scratch);
          case CHOLESKY -> OpenBlas.lapack("dpotrf_", lower, m, scratch, m, info);
          case WHITENER ->
              OpenBlas.lapack(
                  "dtrtri_", lower, Arena.global().allocateFrom("N"), m, scratch, m, info);
          case PIVOTED_CHOLESKY ->
              OpenBlas.lapack(
                  "dpstrf_",
                  lower,
                  m,
                  scratch,
                  m,
                  pivots,
                  integer(0),
                  Arena.global().allocateFrom(JAVA_DOUBLE, 1e-9),
                  more,
                  info);
          case INTERPOLATION ->
              OpenBlas.lapack(
                  "dgeqp3_",
                  integer(K),
                  m,
                  scratch,
                  m,
                  pivots,
                  reflectors,
                  more,
                  integer(M * M),
                  info);
        };
  }

  @Benchmark
  public void tilechol() {
    long mark = work.mark();
    switch (kernel) {
      case PRODUCT -> BlockProducts.add(wide, right, sum, work);
      case CHOLESKY -> BlockCholesky.of(definite, work);
      case WHITENER -> root.whitener(work);
      case PIVOTED_CHOLESKY -> BlockCholesky.pivoted(deficient, 1e-9, work);
      case INTERPOLATION -> RowInterpolation.of(Blocks.copy(wide, work.padded(M, K)), 0, work);
    }
    work.release(mark);
  }

  @Benchmark
  public void openBlas() {
    if (kernel != Operation.PRODUCT) {
      scratch.copyFrom(input);
      pivots.fill((byte) 0);
    }
    theirs.run();
  }

  private static MemorySegment integer(int value) {
    return Arena.global().allocateFrom(JAVA_INT, value);
  }

  private static MemorySegment outside(Matrix a) {
    return Arena.global()
        .allocateFrom(
            JAVA_DOUBLE, Arrays.copyOfRange(a.data(), a.index(0, 0), a.index(0, a.columns())));
  }
}

package dev.tilechol.benchmarks.speed;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One product on one thread, by tilechol and by its peers. */
@State(Scope.Thread)
public class GemmBenchmark {
  static final String SQUARE = "PLAIN 1024 1024 1024";

  /** A square product, then those of sampling a sum, of a product's core and of its factors. */
  @Param({
    SQUARE,
    "PLAIN 1024 16 128",
    "INNER 128 16 1024",
    "INNER 16 16 1024",
    "PLAIN 1024 8 16",
    "OUTER 896 128 64"
  })
  public String shape = SQUARE;

  private final Workspace work = new Workspace();
  private ProductShape parsed;
  private Matrix a;
  private Matrix b;
  private Matrix c;
  private MemorySegment nativeA;
  private MemorySegment nativeB;
  private MemorySegment nativeC;
  private DMatrixRMaj ejmlA;
  private DMatrixRMaj ejmlB;
  private DMatrixRMaj ejmlC;

  @Setup
  public void allocate() {
    parsed = ProductShape.parse(shape);
    int m = parsed.m();
    int n = parsed.n();
    int k = parsed.k();
    a = parsed.form() == ProductShape.Form.INNER ? random(k, m) : random(m, k);
    b = parsed.form() == ProductShape.Form.OUTER ? random(n, k) : random(k, n);
    c = random(m, n);
    OpenBlas.useThreads(1);
    nativeA = OpenBlas.random(m, k, Arena.global());
    nativeB = OpenBlas.random(k, n, Arena.global());
    nativeC = OpenBlas.random(m, n, Arena.global());
    ejmlA = RandomMatrices_DDRM.rectangle(m, k, new Random(1));
    ejmlB = RandomMatrices_DDRM.rectangle(k, n, new Random(1));
    ejmlC = new DMatrixRMaj(m, n);
  }

  private static Matrix random(int rows, int columns) {
    var random = new Random(1);
    Matrix matrix = Matrix.zeros(rows, columns);
    Arrays.setAll(matrix.data(), _ -> random.nextDouble(-1, 1));
    return matrix;
  }

  @Benchmark
  public void tilechol() {
    switch (parsed.form()) {
      case PLAIN -> Gemm.add(1, a, b, c, work);
      case INNER -> Gemm.addInner(1, a, b, c, work);
      case OUTER -> Gemm.addOuter(1, a, b, c, work);
    }
  }

  @Benchmark
  public void openBlas() {
    OpenBlas.gemm(parsed, nativeA, nativeB, nativeC);
  }

  @Benchmark
  public void ejml() {
    CommonOps_DDRM.multAdd(ejmlA, ejmlB, ejmlC);
  }
}

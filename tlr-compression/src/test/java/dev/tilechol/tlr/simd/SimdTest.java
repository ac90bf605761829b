package dev.tilechol.tlr.simd;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernels")
class SimdTest {
  private static final int N = 64;

  private final double[] input = new Random(1).doubles(N * N, 0, 9).toArray();
  private final double[] output = new double[N * N];
  private final int[] picks = {2, 0, 1};
  private final OctaveTable table = new OctaveTable(x -> Math.exp(-x));

  /** The build runs the kernel tests once for each width, and names the most that it allows. */
  @Test
  void takesTheWidestKernelsAllowedOrSaysWhyNot() {
    int allowed = Integer.getInteger("simd.bits", 512);
    if (allowed == 0) {
      assertThat(Simd.bits()).isZero();
      assertThat(Simd.fallbackReason()).get().asString().contains("--add-modules");
    } else {
      assertThat(Simd.fallbackReason()).isEmpty();
      assertThat(Simd.bits()).isIn(128, 256, 512).isLessThanOrEqualTo(allowed);
    }
  }

  /**
   * A kernel that is not compiled whole boxes its vectors: right answers, a hundred times slower.
   */
  @Test
  void compiledKernelsAllocateNothingAndKeepTheirBits() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    runAll();
    double[] cold = output.clone();
    long allocated = -1;
    for (int round = 0; round < 20_000 && allocated != 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int repeat = 0; repeat < 20; repeat++) {
        runAll();
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isZero();
    assertThat(output).isEqualTo(cold);
  }

  private void runAll() {
    Kernels kernels = Simd.KERNELS;
    RadialKernels radial = Simd.RADIAL;
    Arrays.fill(output, 0);
    kernels.dots(N, input, 0, N, 3 * N, input, 4 * N, N, 6 * N, output);
    kernels.multiply(3, 0.3, input, 0, N, input, 7, 1, N, output, 2 * N, N);
    kernels.multiplyColumn(3, 0.3, input, 0, N, input, 7, 1, output, 6 * N);
    kernels.pack(2, input, 0, N, output, 7 * N);
    output[8 * N] = kernels.dot(N - 1, input, 0, input, N);
    output[8 * N + 1] = kernels.addScaled(N - 1, 0.3, input, 0, output, 9 * N);
    kernels.subtractStrip(N - 1, input, 0, N, output, 0, 16 * N);
    radial.addSquaredDifferences(4 * N, input, 0, 0.3, output, 10 * N);
    radial.exponential(N - 1, output, 10 * N);
    radial.gaussian(N - 1, output, 11 * N);
    radial.wendland(N - 1, output, 12 * N);
    radial.tabulated(N - 1, table, output, 13 * N);
    radial.weigh(N - 1, input, 0, 0.3, output, 13 * N);
    BlockKernels blocks = Simd.BLOCKS;
    for (int rows = kernels.lanes(); rows <= blocks.panelRows(); rows += kernels.lanes()) {
      blocks.multiply(rows, 3, 3, 3, true, input, 0, N, input, 7, 1, N, picks, output, 30 * N, N);
      blocks.eliminate(rows, 3, 0.3, input, 0, N, input, 7, 1, output, 33 * N);
    }
    blocks.gather(8, 3, 0.3, input, 0, N, picks, output, 34 * N, 8);
    blocks.scatter(8, 3, true, input, 0, N, picks, output, 35 * N, 8);
    blocks.squaredDifferences(8, 3, true, input, 0, input, N, output, 36 * N);
    blocks.squaredNorms(16, 3, input, 0, output);
    blocks.addRowSquares(8, 3, input, 0, output);
  }
}

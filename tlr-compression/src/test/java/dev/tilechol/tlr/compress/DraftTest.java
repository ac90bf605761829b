package dev.tilechol.tlr.compress;

import static dev.tilechol.tlr.Oracle.decaying;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static dev.tilechol.tlr.Oracle.matrix;
import static dev.tilechol.tlr.Oracle.random;
import static dev.tilechol.tlr.Oracle.triangle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;

class DraftTest {
  /** Rounding in some hundred rows, at a condition number below 100. */
  private static final double ROUNDING = 1e-12;

  private final Workspace work = new Workspace();

  private Diagonal.Whole factor(SimpleMatrix a) {
    Triangle l = triangle(a);
    assertThat(l.factor(work)).isEmpty();
    return new Diagonal.Whole(l);
  }

  @Property(seed = "1", tries = 40)
  void aCorrectedDraftIsTheFactorOfTheWholeSum(
      @ForAll @IntRange(min = 8, max = 300) int size,
      @ForAll @IntRange(max = 3) int terms,
      @ForAll long seed)
      throws BadPivotException {
    var random = new Random(seed);
    SimpleMatrix root = ejml(decaying(size, size, 8, 3, 0.8, random));
    SimpleMatrix a = root.mult(root.transpose()).plus(SimpleMatrix.identity(size));
    Diagonal.Whole first = factor(a);
    var draft = new Draft(first, new Squares(0));
    for (int term = 0; term < terms; term++) {
      Tile low = decaying(size, 6, 1 + term, 0.5, 0.5, random);
      Tile tile = random.nextBoolean() ? low : new Tile.Dense(matrix(ejml(low)));
      draft.subtract(tile, work);
      a = a.minus(ejml(tile).mult(ejml(tile).transpose()));
    }
    SimpleMatrix expected = ejml(factor(a).l());
    Correction correction = sent(draft.correction(work));

    assertThat(distance(ejml(((Diagonal.Whole) correction.applyTo(first, work)).l()), expected))
        .isLessThan(ROUNDING);
    for (Tile tile :
        List.of(
            new Tile.Zero(9, size),
            new Tile.Dense(random(9, size, random)),
            decaying(9, size, 4, 1, 0.5, random))) {
      SimpleMatrix before = ejml(tile);
      Tile solved = correction.solve(tile, first, 0, work).tile();
      assertThat(distance(ejml(solved).mult(expected.transpose()), before)).isLessThan(ROUNDING);
    }
  }

  @Example
  void smallColumnsSkipTheCorrectionWithinTheErrorThatIsReported() throws BadPivotException {
    var random = new Random(1);
    Diagonal.Whole first = factor(SimpleMatrix.identity(100));
    var draft = new Draft(first, new Squares(0));
    draft.subtract(decaying(100, 6, 2, 0.01, 0.5, random), work);
    Correction correction = draft.correction(work);
    SimpleMatrix l = ejml(((Diagonal.Whole) correction.applyTo(first, work)).l());
    Tile tile = decaying(30, 100, 8, 1, 0.1, random);
    SimpleMatrix before = ejml(tile);

    Approximation solved = correction.solve(tile, first, 1e-7, work);

    assertThat(distance(ejml(solved.tile()).mult(l.transpose()), before))
        .isBetween(ROUNDING, solved.dropped());
    assertThat(solved.dropped()).isLessThanOrEqualTo(1e-7);
  }

  @Example
  void aTermThatIsTooLargeFailsAtTheRowWhereTheFactorizationWould() {
    var draft = new Draft(factor(SimpleMatrix.identity(200)), new Squares(0));
    // The pivots stay positive while these squares add up to less than 1.
    draft.subtract(new Tile.Dense(matrix(SimpleMatrix.filled(200, 1, Math.sqrt(1 / 150.5)))), work);

    assertThatExceptionOfType(BadPivotException.class)
        .isThrownBy(() -> draft.correction(work))
        .satisfies(failure -> assertThat(failure.row()).isEqualTo(150));
  }

  private static Correction sent(Correction correction) {
    ByteBuffer bytes = ByteBuffer.allocate((int) correction.byteSize());
    correction.write(bytes);
    return Correction.read(bytes.flip());
  }
}

package dev.tilechol.tlr.tile;

import static dev.tilechol.tlr.Oracle.decaying;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static dev.tilechol.tlr.Oracle.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TileTest {
  static Stream<Tile> tiles() {
    var random = new Random(1);
    return Stream.of(
        new Tile.Zero(37, 21),
        new Tile.Dense(random(37, 21, random)),
        decaying(37, 21, 5, 1, 0.5, random));
  }

  @ParameterizedTest
  @MethodSource("tiles")
  void actsAsItsEntriesWould(Tile tile) {
    var work = new Workspace();
    Matrix x = random(21, 3, new Random(2));
    Matrix y = Matrix.zeros(37, 3);
    tile.multiplyAdd(2, x, y, work);
    assertThat(distance(ejml(y), ejml(tile).mult(ejml(x)).scale(2))).isLessThan(1e-13);
    tile.transposedMultiplyAdd(-1, y, x.clear(), work);
    assertThat(distance(ejml(x), ejml(tile).transpose().mult(ejml(y)).negative()))
        .isLessThan(1e-12);
    double[] sums = new double[38];
    tile.addSquaredRowNorms(sums, 1, work);
    for (int i = 0; i < 37; i++) {
      assertThat(sums[i + 1]).isCloseTo(Math.pow(ejml(tile).getRow(i).normF(), 2), within(1e-13));
    }
  }

  @ParameterizedTest
  @MethodSource("tiles")
  void survivesItsBytesAndRefusesFewer(Tile tile) {
    ByteBuffer bytes =
        ByteBuffer.allocate((int) TileBytes.size(tile)).order(ByteOrder.LITTLE_ENDIAN);
    TileBytes.write(tile, bytes);
    assertThat(bytes.hasRemaining()).isFalse();
    Tile read = TileBytes.read(bytes.flip(), Matrix::zeros);
    assertThat(read).hasSameClassAs(tile);
    assertThat(distance(ejml(read), ejml(tile))).isZero();
    bytes.flip().limit(bytes.limit() - 1);
    assertThatIllegalArgumentException().isThrownBy(() -> TileBytes.read(bytes, Matrix::zeros));
  }

  @Test
  void aHugeClaimIsRefusedBeforeAllocating() {
    ByteBuffer bytes = ByteBuffer.allocate(64).putInt(1 << 30).putInt(1 << 30).putInt(-1).rewind();
    assertThatIllegalArgumentException().isThrownBy(() -> TileBytes.read(bytes, Matrix::zeros));
  }
}

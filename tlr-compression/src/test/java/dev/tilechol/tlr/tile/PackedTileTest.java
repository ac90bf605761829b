package dev.tilechol.tlr.tile;

import static dev.tilechol.tlr.Oracle.decaying;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static dev.tilechol.tlr.Oracle.random;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.SpareArrays;
import dev.tilechol.tlr.dense.Workspace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
class PackedTileTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 61, 256})
  void aColumnStaysWithinItsErrorAtEveryWidthAndTouchesNoOtherWords(int rows) {
    List<Integer> widths = new ArrayList<>();
    Matrix column = random(rows, 1, random);
    for (int halvings = -6; halvings < 60; halvings++) {
      double allowed = Math.scalb(1.0, -halvings);
      PackedColumn packing = PackedColumn.of(column, allowed);
      Matrix words = Matrix.zeros(packing.words() + 2, 1);
      words.set(0, 0, 5);
      words.set(words.rows() - 1, 0, 5);
      packing.pack(column, words, 1);
      Matrix unpacked = random(rows, 1, random);
      packing.unpack(words, 1, unpacked);
      widths.add(packing.bits());

      assertThat(distance(ejml(unpacked), ejml(column))).isLessThanOrEqualTo(packing.error());
      assertThat(packing.error()).isLessThanOrEqualTo(allowed);
      assertThat(List.of(words.get(0, 0), words.get(words.rows() - 1, 0))).containsOnly(5.0);
    }
    assertThat(widths).isSorted().contains(2, 3, 31, 32, 33, 46, 64);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-15, 1e-10, 1e-4, 10})
  void aTileStaysWithinTheRoundingThatItReports(double allowed) {
    Tile.LowRank tile = decaying(203, 150, 30, 3, 0.5, random);
    Tile packed = tile.packed(allowed);

    assertThat(packed.rounding()).isLessThanOrEqualTo(allowed);
    // The products that form the two tiles have rounding errors of their own.
    assertThat(distance(ejml(packed), ejml(tile))).isLessThanOrEqualTo(packed.rounding() + 1e-15);
    assertThat(((Tile.LowRank) packed).tailNorm(7)).isEqualTo(tile.tailNorm(7));
  }

  @Test
  void aSmallTileNeedsFewBits() {
    Tile.LowRank tile = decaying(1024, 1024, 2, 1e-7, 0.1, random);
    // Entries reach about 1e-8, and 2^11 steps either way leave columns within 1e-10.
    assertThat(SentTiles.size(tile.packed(2e-10))).isLessThan(TileBytes.size(tile) * 13 / 64);
  }

  @Test
  void theLeadingColumnsComeAlone() {
    var packed = (Tile.LowRank) decaying(61, 40, 9, 1, 0.1, random).packed(1e-9);
    var work = new Workspace();

    assertThat(distance(ejml(packed.u(4, work)), ejml(packed.u().columnRange(0, 4)))).isZero();
    assertThat(distance(ejml(packed.v(4, work)), ejml(packed.v().columnRange(0, 4)))).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY})
  void oddEntriesSurviveOrVanishWithinTheError(double odd) {
    Matrix v = Matrix.zeros(20, 1);
    v.set(3, 0, odd);
    var packed = (Tile.LowRank) new Tile.LowRank(random(20, 1, random), v).packed(1e-9);

    assertThat(Double.valueOf(packed.v().get(3, 0)))
        .isEqualTo(Double.valueOf(Double.isFinite(odd) ? 0 : odd));
    assertThat(packed.v().get(4, 0)).isZero();
  }

  static List<Tile> tiles() {
    List<Tile> tiles = new ArrayList<>(TileTest.tiles().toList());
    tiles.add(tiles.getLast().packed(1e-6));
    return tiles;
  }

  @ParameterizedTest
  @MethodSource("tiles")
  void travelsUnchanged(Tile tile) {
    ByteBuffer bytes = sent(tile);
    Tile read = SentTiles.read(bytes, new SpareArrays());

    assertThat(bytes.hasRemaining()).isFalse();
    assertThat(distance(ejml(read), ejml(tile))).isZero();
    assertThat(read.rounding()).isEqualTo(tile.rounding());
    assertThat(sent(read)).isEqualTo(bytes.flip());
  }

  @Test
  void aUseAfterItsArrayWasGivenBackIsNoQuietFault() {
    var spares = new SpareArrays();
    Tile read = SentTiles.read(sent(tiles().getLast()), spares);
    SentTiles.storage(read).forEach(spares::giveBack);

    assertThat(ejml(read).get(0, 0)).isNaN();
  }

  private static ByteBuffer sent(Tile tile) {
    ByteBuffer bytes =
        ByteBuffer.allocate((int) SentTiles.size(tile)).order(ByteOrder.LITTLE_ENDIAN);
    SentTiles.write(tile, bytes);
    return bytes.flip();
  }
}

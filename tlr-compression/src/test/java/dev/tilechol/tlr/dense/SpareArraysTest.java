package dev.tilechol.tlr.dense;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpareArraysTest {
  private final SpareArrays spares = new SpareArrays();

  @Test
  void anArrayServesAgainOnlyAfterItWasGivenBackAndSpoilsItsOldMatrix() {
    Matrix first = spares.make(1000, 97);
    assertThat(spares.make(1000, 97).data()).isNotSameAs(first.data());
    spares.giveBack(first);
    assertThat(first.get(0, 0)).isNaN();
    assertThat(spares.make(1000, 200).data()).isNotSameAs(first.data());
    assertThat(spares.make(1000, 98).data()).isSameAs(first.data());
    assertThat(spares.make(1000, 97).data()).isNotSameAs(first.data());
  }

  @Test
  void aSpareServesForHalfItsLengthButNoLess() {
    Matrix large = spares.make(1000, 100);
    spares.giveBack(large);
    assertThat(spares.make(1000, 40).data()).isNotSameAs(large.data());
    assertThat(spares.make(1000, 60).data()).isSameAs(large.data());
  }

  @Test
  void aFreshArrayFitsItsShapeWithLittleToSpare() {
    for (int rows = 1; rows < 300; rows += 13) {
      for (int columns = 0; columns < 200; columns += 7) {
        int exact = Matrix.zeros(rows, columns).data().length;
        assertThat(spares.make(rows, columns).data().length).isBetween(exact, exact + exact / 8);
      }
    }
  }
}

package dev.tilechol.solver.flat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlatTolerancesTest {
  @Test
  void theDefaultStartsFromTheNugget() {
    assertThat(FlatTolerances.start(0)).isEqualTo(1e-8);
    assertThat(FlatTolerances.start(0.5)).isEqualTo(1e-8);
    assertThat(FlatTolerances.start(1e-5)).isEqualTo(1e-9);
    assertThat(FlatTolerances.start(1e-12)).isEqualTo(1e-12);
  }

  @Test
  void theStepsEndWithADenseFactor() {
    assertThat(FlatTolerances.afterBreakdown(1e-8)).hasValue(1e-10);
    assertThat(FlatTolerances.afterBreakdown(3e-13)).hasValue(1e-14);
    assertThat(FlatTolerances.afterBreakdown(1e-14)).hasValue(0);
    assertThat(FlatTolerances.afterBreakdown(0)).isEmpty();
    assertThat(FlatTolerances.afterError(1e-8, 0.01)).hasValue(1e-11);
    assertThat(FlatTolerances.afterError(0, 0.01)).isEmpty();
  }
}

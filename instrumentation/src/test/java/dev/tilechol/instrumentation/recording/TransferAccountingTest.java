package dev.tilechol.instrumentation.recording;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TransferAccountingTest {
  private static final long LEG = 1000;

  private final TimeSeries series = new TimeSeries(0, Counter.count(0));
  private final TransferAccounting ledger = new TransferAccounting(series, 2);

  @Test
  void allThreeCrossingsOfARendezvousAreLatencyAndTheRestIsNot() {
    ledger.add(new Transfer(1, 1 << 20, 0, LEG, LEG, 2 * LEG, 2 * LEG), 12 * LEG);
    assertThat(series.total(Counter.PUT.index())).isEqualTo(10.0 * LEG);
    assertThat(series.total(Counter.LATENCY.index())).isEqualTo(5.0 * LEG);
  }

  @Test
  void theRestOfAValueThatWasAskedForEarlyHasItsLatencyToo() {
    ledger.add(new Transfer(1, 1 << 20, 9 * LEG, 10 * LEG, LEG, 2 * LEG, 2 * LEG), 12 * LEG);
    assertThat(series.total(Counter.PUT.index())).isEqualTo(2.0 * LEG);
    assertThat(series.total(Counter.LATENCY.index())).isEqualTo(3.0 * LEG);
  }
}

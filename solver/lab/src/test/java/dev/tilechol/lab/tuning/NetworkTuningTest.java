package dev.tilechol.lab.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.endpoint.Tuning.Sums;
import dev.tilechol.lab.network.CommunicationPattern;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import dev.tilechol.lab.network.Guideline;
import dev.tilechol.lab.network.Guideline.Verdict;
import dev.tilechol.lab.network.RoundTimes;
import dev.tilechol.lab.tuning.TileSizeTrials.SizeTimes;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTuningTest {
  /** By the closed forms of {@link FakeNetwork}: its crossovers lie at 20 kB, 6.5 kB and 122 kB. */
  private static final Tuning BEST =
      Tuning.DEFAULT
          .withMaxBufferedBytes(16 << 10)
          .withMaxCombinedBytes(4 << 10)
          .withSums(new Sums(Reduction.DOUBLING, 64 << 10, Reduction.SCATTERED));

  private static List<String> violations(List<Verdict> verdicts) {
    return verdicts.stream()
        .flatMap(
            v -> v.violations().stream().map(found -> v.guideline() + ": " + found.claim().name()))
        .toList();
  }

  private static void assertRepairs(Tuning planted, String violation) throws InterruptedException {
    NetworkTuning tuned = NetworkTuning.measure(new FakeNetwork(planted));
    assertThat(violations(tuned.before())).contains(violation);
    assertThat(violations(tuned.after())).isEmpty();
    assertThat(tuned.tuning().withLink(BEST.link())).isEqualTo(BEST);
  }

  @Test
  void aMessageThatIsSlowerThanItsPiecesIsRepaired() throws InterruptedException {
    assertRepairs(BEST.withMaxBufferedBytes(1024), "SPLITTING: a message of 2 KiB");
  }

  @Test
  void anAllToAllThatIsSlowerThanPlainMessagesIsRepaired() throws InterruptedException {
    assertRepairs(
        BEST.withMaxCombinedBytes(1 << 20), "EMULATION: an all-to-all of blocks of 64 KiB");
  }

  @Test
  void anAllReduceThatIsSlowerThanItsEmulationIsRepaired() throws InterruptedException {
    assertRepairs(
        BEST.withSums(new Sums(Reduction.STAR, 0, Reduction.STAR)),
        "EMULATION: an all-reduce of 8 B");
  }

  @Test
  void aViolationAloneIsEnoughToChooseTheFasterForm() throws InterruptedException {
    var network = new FakeNetwork(BEST.withMaxBufferedBytes(1024).withMaxCombinedBytes(1 << 20));
    GuidelineRepairs.apply(network, Guideline.checkAll(network));

    assertThat(network.tuning().maxBufferedBytes()).isEqualTo(2048);
    assertThat(network.tuning().maxCombinedBytes()).isEqualTo(8 << 10);
    assertThat(violations(Guideline.checkAll(network))).isEmpty();
  }

  @Test
  void aGoodTuningIsLeftAloneThoughItsThresholdsAreNotAmongThoseTried()
      throws InterruptedException {
    Tuning good = BEST.withMaxBufferedBytes(20_000).withMaxCombinedBytes(6000);
    NetworkTuning tuned = NetworkTuning.measure(new FakeNetwork(good));
    assertThat(violations(tuned.before())).isEmpty();
    assertThat(tuned.tuning().withLink(good.link())).isEqualTo(good);
  }

  @ParameterizedTest
  @CsvSource({"1.04, 0", "1.2, 1"})
  void onlyWhatPassesTheSlackIsAViolation(double slowdown, int expected)
      throws InterruptedException {
    var network = new FakeNetwork(BEST);
    var strided = new PingPong(64 << 10, 1, CommunicationPattern.Source.STRIDED, 1, 1);
    network.fault =
        pattern -> pattern.equals(strided) || pattern.equals(PingPong.of(8)) ? slowdown : 1;

    List<Verdict> verdicts = Guideline.checkAll(network);
    assertThat(verdicts)
        .extracting(verdict -> verdict.violations().size())
        .containsExactly(expected, 0, 0, expected);
  }

  @Test
  void aSlowdownThatDoesNotShowTwiceIsNoViolation() throws InterruptedException {
    var network = new FakeNetwork(BEST);
    var races = new AtomicInteger();
    network.fault =
        pattern -> pattern.equals(PingPong.of(8)) && races.getAndIncrement() == 0 ? 2 : 1;
    assertThat(violations(Guideline.checkAll(network))).isEmpty();
    assertThat(races).hasValue(2);
  }

  @Test
  void anotherTileSizeIsChosenOnlyIfItIsShownToBeFaster() {
    var usual = new SizeTimes(1, 512, new RoundTimes(10, 11, 12, 13, 14));
    var larger = new SizeTimes(2, 1024, new RoundTimes(20, 21, 22, 23, 24));
    var lucky = new SizeTimes(0.5, 256, new RoundTimes(8, 9, 10, 15, 16));
    var faster = new SizeTimes(0.5, 256, new RoundTimes(7, 7.5, 8, 8.5, 9));
    assertThat(new TileSizeTrials(9999, List.of(lucky, usual, larger)).chosen()).isSameAs(usual);
    assertThat(new TileSizeTrials(9999, List.of(faster, usual, larger)).chosen()).isSameAs(faster);
  }
}

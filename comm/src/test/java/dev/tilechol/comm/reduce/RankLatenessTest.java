package dev.tilechol.comm.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.collective.CollectivesTest;
import dev.tilechol.comm.collective.MessageCollectives;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.RankRunner;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RankLatenessTest {
  private static final long SECOND = 1_000_000_000;
  private static final Link LINK = new Link(100_000, 1e9);
  private static final Route USUAL = Reduction.TREE.through(0);

  @Test
  void ranksLearnWhoIsLateByTheirOwnClocksAndChangeTheRouteTogether() throws InterruptedException {
    int size = 7;
    RankRunner.run(
        Job.stressed(size, 3),
        endpoint -> {
          var clock = new AtomicLong(SECOND * 1000 * endpoint.rank());
          Collectives all = new MessageCollectives(endpoint, failure -> failure, clock::get);
          all.barrier();
          for (int late : new int[] {5, 2}) {
            for (int repeat = 0; repeat < 2; repeat++) {
              clock.addAndGet(endpoint.rank() == late ? 3 * SECOND : SECOND);
              double[] values = CollectivesTest.doubles(endpoint.rank(), 9);
              all.allReduce(values);
              assertThat(values).containsExactly(CollectivesTest.pairwiseSum(0, 8, size, 9));
            }
            assertThat(all.allReduceRoute(9)).isEqualTo(Reduction.STAR.through(late));
          }
          assertThat(all.latenessNanos(9)).containsExactly(0, 0, 1.5e9, 0, 0, 0.5e9, 0);
          assertThat(all.allReduceRoute(1000)).as("another place in the program").isEqualTo(USUAL);

          endpoint.tune(endpoint.tuning().withMethods(false, true));
          assertThat(all.allReduceRoute(9)).isEqualTo(USUAL);
        });
  }

  @Test
  void aLagShorterThanTheSumItselfChangesNothing() {
    assertThat(withLate(5, 300_000).choose(USUAL, ReductionSchedule.EVERYONE, 8, LINK))
        .isEqualTo(USUAL);
  }

  @Test
  void aReduceTakesTheLateRanksTermToTheRootInOneHop() {
    // In the tree of rank 0, rank 15 is four hops away and rank 8 is one.
    assertThat(withLate(15, SECOND).choose(USUAL, 0, 8, LINK))
        .isIn(Reduction.TREE.through(15), Reduction.STAR.through(0), Reduction.STAR.through(15));
    assertThat(withLate(8, SECOND).choose(USUAL, 0, 8, LINK)).isEqualTo(USUAL);
  }

  @Test
  void aLongArrayKeepsItsRoute() {
    assertThat(withLate(15, SECOND).choose(USUAL, 0, 1024, LINK)).isNotEqualTo(USUAL);
    assertThat(withLate(15, SECOND).choose(USUAL, 0, 1025, LINK)).isEqualTo(USUAL);
  }

  private static RankLateness withLate(int rank, long nanos) {
    double[] arrivals = new double[16];
    arrivals[rank] = (double) nanos;
    var lateness = new RankLateness(arrivals.length);
    lateness.record(arrivals);
    return lateness;
  }
}

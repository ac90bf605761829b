package dev.tilechol.comm.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.RankRunner;
import dev.tilechol.comm.mailbox.Mailbox;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
public class CollectivesTest {
  static IntStream sizes() {
    return IntStream.rangeClosed(1, 17);
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void everyCollectiveAgreesWithAPlainReference(int size) throws InterruptedException {
    var arrived = new AtomicInteger();
    List<byte[]> everyones = IntStream.range(0, size).mapToObj(CollectivesTest::bytes).toList();
    RankRunner.run(
        Job.stressed(size, size),
        endpoint -> {
          Collectives all = endpoint.collectives();
          arrived.incrementAndGet();
          all.barrier();
          assertThat(arrived).hasValue(size);

          byte[] own = bytes(endpoint.rank());
          assertThat(all.allGather(own)).containsExactlyElementsOf(everyones);
          for (int root : new int[] {0, size / 2, size - 1}) {
            assertThat(all.broadcast(root, own)).isEqualTo(bytes(root));
            assertThat(all.gather(root, own))
                .containsExactlyElementsOf(endpoint.rank() == root ? everyones : List.of());
            checkDoubles(endpoint, root, 50);
          }
          checkDoubles(endpoint, 0, 0);
        });
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void everyRouteOfASumGivesTheBitsOfThePairwiseOrder(int size) throws InterruptedException {
    Set<Route> routes = new LinkedHashSet<>();
    for (Reduction algorithm : Reduction.values()) {
      IntStream.range(0, size).forEach(hub -> routes.add(algorithm.through(hub)));
    }
    RankRunner.run(
        Job.open(JobOptions.loopback(size)),
        endpoint -> {
          int turn = 0;
          for (Route route : routes) {
            // Eleven values leave some of 17 ranks no share to add.
            checkSums(endpoint, 3 * ++turn % size, 11, route);
          }
        });
  }

  @Test
  void arraysOfSeveralSlicesKeepEveryValue() throws InterruptedException {
    RankRunner.run(
        Job.stressed(3, 1),
        endpoint -> {
          checkDoubles(endpoint, 2, 2 * Mailbox.SLICE_DOUBLES + 5);
          for (Reduction algorithm : Reduction.values()) {
            checkSums(endpoint, 2, Mailbox.SLICE_DOUBLES + 5, algorithm.through(1));
          }
        });
  }

  @Test
  void pairsKeepTheirOrderOnANetworkThatDoesNot() throws InterruptedException {
    RankRunner.run(
        Job.stressed(2, 5),
        endpoint -> {
          for (int i = 0; i < 40; i++) {
            if (endpoint.rank() == 0) {
              endpoint.collectives().send(1, bytes(i));
            } else {
              assertThat(endpoint.collectives().receive(0)).isEqualTo(bytes(i));
            }
          }
        });
  }

  @Test
  void arraysOfDifferentLengthsEndTheJob() throws InterruptedException {
    RankRunner.run(
        Job.open(JobOptions.loopback(2)),
        endpoint ->
            assertThatThrownBy(() -> endpoint.collectives().allReduce(new double[endpoint.rank()]))
                .hasMessageContaining("ranks 0 and 1 are out of step"));
  }

  @Test
  void differentCollectivesEndTheJob() throws InterruptedException {
    try (Job job = Job.open(JobOptions.loopback(2))) {
      job.endpoints().get(0).collectives().broadcast(0, new byte[0]);
      assertThatThrownBy(job.endpoints().get(1).collectives()::barrier)
          .hasMessageContaining("out of step");
    }
  }

  @Test
  void anInterruptOnOneRankFreesTheOthers() throws InterruptedException {
    RankRunner.run(
        Job.open(JobOptions.loopback(3)),
        endpoint -> {
          boolean interrupted = endpoint.rank() == 1;
          if (interrupted) {
            Thread.currentThread().interrupt();
          }
          assertThatThrownBy(endpoint.collectives()::barrier)
              .isInstanceOf(interrupted ? InterruptedException.class : JobFailure.class);
        });
  }

  private static void checkDoubles(Endpoint endpoint, int root, int length)
      throws InterruptedException {
    double[] values = doubles(endpoint.rank(), length);
    endpoint.collectives().broadcast(root, values);
    assertThat(Arrays.mismatch(values, doubles(root, length))).isEqualTo(-1);
    checkSums(endpoint, root, length, endpoint.collectives().allReduceRoute(length));
  }

  private static void checkSums(Endpoint endpoint, int root, int length, Route route)
      throws InterruptedException {
    int rank = endpoint.rank();
    double[] sum = pairwiseSum(0, 32, endpoint.size(), length);

    double[] values = doubles(rank, length);
    endpoint.collectives().reduce(root, values, route);
    assertThat(Arrays.mismatch(values, rank == root ? sum : doubles(rank, length)))
        .as("%s", route)
        .isEqualTo(-1);

    values = doubles(rank, length);
    endpoint.collectives().allReduce(values, route);
    assertThat(Arrays.mismatch(values, sum)).as("%s", route).isEqualTo(-1);
  }

  /** The sum over those of the ranks {@code first} to {@code first + span - 1} that exist. */
  public static double[] pairwiseSum(int first, int span, int size, int length) {
    if (span == 1) {
      return doubles(first, length);
    }
    double[] sum = pairwiseSum(first, span / 2, size, length);
    if (first + span / 2 < size) {
      double[] right = pairwiseSum(first + span / 2, span / 2, size, length);
      Arrays.setAll(sum, i -> sum[i] + right[i]);
    }
    return sum;
  }

  /** Of such different magnitudes that another order of summation changes the bits. */
  public static double[] doubles(int rank, int length) {
    return new Random(rank).doubles(length, -20, 20).map(Math::sinh).toArray();
  }

  private static byte[] bytes(int rank) {
    byte[] bytes = new byte[new int[] {0, 30, 3000, 9000}[rank % 4]];
    new Random(rank).nextBytes(bytes);
    return bytes;
  }
}

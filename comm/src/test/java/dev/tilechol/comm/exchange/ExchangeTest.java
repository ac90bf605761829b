package dev.tilechol.comm.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Exchange;
import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.RankRunner;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class ExchangeTest {
  private static final int BLOCK_BYTES = 3;
  private static final List<Offset> AROUND =
      IntStream.range(0, 9)
          .filter(i -> i != 4)
          .mapToObj(i -> new Offset(i / 3 - 1, i % 3 - 1))
          .toList();

  /** With the rank itself, a repeat, and steps that go round the torus. */
  private static final List<Offset> IRREGULAR =
      List.of(
          new Offset(0, 0),
          new Offset(1, 2),
          new Offset(1, 2),
          new Offset(-1, 0),
          new Offset(0, -3),
          new Offset(19, -23),
          new Offset(2, 2));

  @ParameterizedTest
  @MethodSource("dev.tilechol.comm.collective.CollectivesTest#sizes")
  void everyBlockReachesItsPlaceByEitherRouting(int size) throws InterruptedException {
    RankRunner.run(
        Job.stressed(size, size),
        endpoint -> {
          int rank = endpoint.rank();
          for (Routing routing : List.of(Routing.DIRECT, Routing.COMBINED)) {
            check(
                endpoint,
                endpoint.collectives().allToAll(BLOCK_BYTES, routing),
                size,
                i -> i,
                _ -> rank);
            for (int rows = 1; rows <= size; rows++) {
              if (size % rows == 0) {
                checkTorus(endpoint, rows, routing);
              }
            }
          }
        });
  }

  @Test
  void plansTakeNoMessagesAndCombineOnlySmallBlocks() {
    try (Job job = Job.open(JobOptions.loopback(16))) {
      Endpoint endpoint = job.endpoints().get(5);
      Collectives all = endpoint.collectives();
      int small = 100;
      endpoint.tune(Tuning.DEFAULT.withMaxCombinedBytes(small));
      assertThat(all.allToAll(small, Routing.AUTO).messages()).isEqualTo(4);
      assertThat(all.allToAll(small + 1, Routing.AUTO).messages()).isEqualTo(15);
      assertThat(all.neighbourhood(4, AROUND, small, Routing.AUTO).messages()).isEqualTo(4);
      assertThat(all.neighbourhood(4, AROUND, small + 1, Routing.AUTO).messages()).isEqualTo(8);
      assertThat(endpoint.traffic()).isEqualTo(Traffic.NONE);
    }
  }

  @Test
  void whatDoesNotFitIsRefused() {
    try (Job job = Job.open(JobOptions.loopback(2))) {
      Collectives all = job.endpoints().getFirst().collectives();
      Exchange plan = all.allToAll(4, Routing.AUTO);
      byte[] eight = new byte[8];
      assertThatThrownBy(() -> plan.run(eight, new byte[7])).hasMessageEndingWith("8 and 7");
      assertThatThrownBy(() -> plan.run(eight, eight)).hasMessageEndingWith("the same");
      assertThatThrownBy(() -> all.allToAll(1 << 30, Routing.AUTO))
          .hasMessageContaining("no array");
      assertThatThrownBy(() -> all.neighbourhood(3, AROUND, 4, Routing.AUTO))
          .hasMessage("2 ranks make no torus of 3 rows");
    }
  }

  @Test
  void blocksOfDifferentSizesEndTheJob() throws InterruptedException {
    RankRunner.run(
        Job.open(JobOptions.loopback(2)),
        endpoint -> {
          int bytes = 1 + endpoint.rank();
          Exchange plan = endpoint.collectives().allToAll(bytes, Routing.AUTO);
          assertThatThrownBy(() -> plan.run(new byte[2 * bytes], new byte[2 * bytes]))
              .hasMessageContaining("out of step");
        });
  }

  private static void checkTorus(Endpoint endpoint, int rows, Routing routing)
      throws InterruptedException {
    int columns = endpoint.size() / rows;
    int row = endpoint.rank() / columns;
    int column = endpoint.rank() % columns;
    IntUnaryOperator source =
        i ->
            Math.floorMod(row - IRREGULAR.get(i).rows(), rows) * columns
                + Math.floorMod(column - IRREGULAR.get(i).columns(), columns);
    Exchange plan = endpoint.collectives().neighbourhood(rows, IRREGULAR, BLOCK_BYTES, routing);
    check(endpoint, plan, IRREGULAR.size(), source, i -> i);
  }

  /** Runs the plan twice. A block holds its sender, its index there and the run. */
  private static void check(
      Endpoint endpoint, Exchange plan, int blocks, IntUnaryOperator source, IntUnaryOperator index)
      throws InterruptedException {
    byte[] received = new byte[blocks * BLOCK_BYTES];
    for (int run = 1; run <= 2; run++) {
      byte[] sent = blocks(blocks, _ -> endpoint.rank(), i -> i, run);
      plan.run(sent, received);
      assertThat(received).isEqualTo(blocks(blocks, source, index, run));
      assertThat(sent).isEqualTo(blocks(blocks, _ -> endpoint.rank(), i -> i, run));
    }
  }

  private static byte[] blocks(
      int count, IntUnaryOperator sender, IntUnaryOperator index, int run) {
    ByteBuffer out = ByteBuffer.allocate(count * BLOCK_BYTES);
    for (int i = 0; i < count; i++) {
      out.put((byte) sender.applyAsInt(i)).put((byte) index.applyAsInt(i)).put((byte) run);
    }
    return out.array();
  }
}

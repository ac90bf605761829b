package dev.tilechol.dag.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.job.Job;
import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.dag.testing.LoopbackCluster;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values that go from one rank to all others, and how often they are encoded on the way. */
@Timeout(60)
class RelayTest {
  private static final int RANKS = 5;
  private static final int LARGE = 4 << 20;
  private static final int OVER_THE_LIMIT = (int) (MulticastBody.MOST_KEPT_BYTES / LARGE) + 1;

  private final AtomicInteger encodings = new AtomicInteger();
  private final AtomicInteger intact = new AtomicInteger();
  private volatile int failingFrom = Integer.MAX_VALUE;

  /** Each rank writes more than it can keep, so each value must give its room back. */
  @ParameterizedTest
  @CsvSource({"STAR,1", "CHAIN,1", "BINOMIAL,1", "STAR,8", "CHAIN,8", "BINOMIAL,8"})
  void aValueIsEncodedOnceWhateverItsTree(MulticastTree tree, int workers)
      throws InterruptedException {
    try (var cluster = new LoopbackCluster(RANKS, RuntimeOptions.of(workers).withMulticast(tree))) {
      LoopbackCluster.totals(broadcast(cluster, RANKS * OVER_THE_LIMIT, LARGE, true));
    }
    assertThat(encodings).hasValue(RANKS * OVER_THE_LIMIT);
    assertThat(intact).hasValue(RANKS * OVER_THE_LIMIT * (RANKS - 1));
  }

  @Test
  void aCancelledRunLeavesRoomForTheNext() throws InterruptedException {
    var options = RuntimeOptions.of(1).withMulticast(MulticastTree.CHAIN);
    try (var cluster = new LoopbackCluster(RANKS, options)) {
      for (int run = 0; run < 3; run++) {
        failingFrom = intact.get() + RANKS;
        assertThat(broadcast(cluster, RANKS * OVER_THE_LIMIT, LARGE, false))
            .allMatch(outcome -> outcome.state() == Future.State.FAILED);
      }
      failingFrom = Integer.MAX_VALUE;
      LoopbackCluster.totals(broadcast(cluster, RANKS, LARGE, true));
      encodings.set(0);
      LoopbackCluster.totals(broadcast(cluster, RANKS, LARGE, true));
    }
    assertThat(encodings).hasValue(RANKS);
  }

  @ParameterizedTest
  @CsvSource({"8170,1", "9000,1", "15000,1", "40000,1", "15000,8", "70000,8"})
  void ranksWithNextToNoRoomRelayForEachOther(int bytes, int workers) throws InterruptedException {
    var options = RuntimeOptions.of(workers).withMulticast(MulticastTree.CHAIN);
    try (var cluster = new LoopbackCluster(Job.stressed(RANKS, 7), options)) {
      LoopbackCluster.totals(broadcast(cluster, 60, bytes, false));
    }
    assertThat(intact).hasValue(60 * (RANKS - 1));
  }

  /** The ranks take turns as the root; one by one, each waits until all have the last value. */
  private List<Future<RunTotals>> broadcast(
      LoopbackCluster cluster, int values, int bytes, boolean oneByOne)
      throws InterruptedException {
    Codec<byte[]> codec =
        Codec.of(
            value -> value.length,
            (value, out) -> {
              encodings.incrementAndGet();
              out.put(value);
            },
            in -> {
              byte[] value = new byte[bytes];
              in.get(value);
              return value;
            });
    var flow = new Flow<>("large", codec);
    var graph = new ListedGraph();
    graph.list(flow);
    for (int i = 0; i < values; i++) {
      Node producer = graph.add(i % RANKS, 0);
      for (int other = 1; other < RANKS; other++) {
        if (oneByOne && i > 0) {
          graph.link(new Node(producer.id() - other), Flow.ORDER, producer);
        }
        graph.link(producer, flow, graph.add((i + other) % RANKS, 0));
      }
    }
    return cluster.attempt(
        graph,
        (task, context) -> {
          var producer = new Node(task.id() / RANKS * RANKS);
          byte[] value = new byte[bytes];
          Arrays.fill(value, (byte) producer.id());
          if (task.equals(producer)) {
            context.output(flow, value);
          } else {
            assertThat(Arrays.mismatch(context.input(producer, flow), value)).isEqualTo(-1);
            assertThat(intact.incrementAndGet()).isLessThan(failingFrom);
          }
        });
  }
}

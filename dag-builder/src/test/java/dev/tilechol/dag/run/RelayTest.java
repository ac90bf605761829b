package dev.tilechol.dag.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.Parcel;
import dev.tilechol.comm.job.Job;
import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.remote.Multicast;
import dev.tilechol.dag.testing.Cluster;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that go from one rank to all others, and how often they are encoded on the way. */
@Timeout(60)
class RelayTest {
  private static final int RANKS = 5;

  private final AtomicInteger encodings = new AtomicInteger();
  private final AtomicInteger intact = new AtomicInteger();

  @ParameterizedTest
  @CsvSource({"STAR,1", "CHAIN,1", "BINOMIAL,1", "STAR,8", "CHAIN,8", "BINOMIAL,8"})
  void aValueIsEncodedOnceWhateverItsTree(Multicast tree, int workers) throws InterruptedException {
    int bytes = 1 << 20;
    int values = (int) (Parcel.MOST_KEPT_BYTES / bytes / 2);
    try (var cluster = new Cluster(RANKS, RuntimeOptions.of(workers).withMulticast(tree))) {
      // The later runs have room only if the earlier ones gave theirs back.
      for (int run = 0; run < 3; run++) {
        broadcast(cluster, values, bytes);
      }
    }
    assertThat(encodings).hasValue(3 * values);
    assertThat(intact).hasValue(3 * values * (RANKS - 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {8170, 9000, 15_000, 40_000})
  void ranksWithNextToNoRoomRelayForEachOther(int bytes) throws InterruptedException {
    var options = RuntimeOptions.of(1).withMulticast(Multicast.CHAIN);
    try (var cluster = new Cluster(Job.stressed(RANKS, 7), options)) {
      broadcast(cluster, 60, bytes);
    }
    assertThat(intact).hasValue(60 * (RANKS - 1));
  }

  private void broadcast(Cluster cluster, int values, int bytes) throws InterruptedException {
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
        graph.link(producer, flow, graph.add((i + other) % RANKS, 0));
      }
    }
    cluster.run(
        graph,
        (task, context) -> {
          var producer = new Node(task.id() / RANKS * RANKS);
          byte[] value = new byte[bytes];
          new Random(producer.id()).nextBytes(value);
          if (task.equals(producer)) {
            context.output(flow, value);
          } else {
            assertThat(context.input(producer, flow)).isEqualTo(value);
            intact.incrementAndGet();
          }
        });
  }
}

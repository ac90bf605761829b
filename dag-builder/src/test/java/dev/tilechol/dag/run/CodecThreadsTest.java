package dev.tilechol.dag.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.dag.testing.LoopbackCluster;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two ranks with two codec threads each, and values from rank 0 to rank 1. */
@Timeout(60)
class CodecThreadsTest {
  private static final int BYTES = 100_000;

  private final LoopbackCluster cluster = new LoopbackCluster(2, RuntimeOptions.of(8));

  @AfterEach
  void close() {
    cluster.close();
  }

  @Test
  void twoValuesAreEncodedAtOnceAndDecodedAtOnce() throws InterruptedException {
    var writers = new Phaser(2);
    var readers = new Phaser(2);
    LoopbackCluster.totals(send(2, writers::arriveAndAwaitAdvance, readers::arriveAndAwaitAdvance));
    assertThat(List.of(writers.getPhase(), readers.getPhase())).containsExactly(1, 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aCodecThatFailsEndsTheRunOnBothRanksAndTheNextOneWorks(int failing)
      throws InterruptedException {
    var planted = new OutOfMemoryError("planted");
    Runnable fail =
        () -> {
          throw planted;
        };
    List<Future<RunTotals>> outcomes =
        failing == 0 ? send(300, fail, () -> {}) : send(300, () -> {}, fail);
    assertThat(outcomes.get(failing).exceptionNow()).isSameAs(planted);
    assertThat(outcomes.get(1 - failing).exceptionNow()).isInstanceOf(RunCancelledException.class);

    ListedGraph next = ListedGraph.random(new Random(4), 100, 2);
    var body = new Checksums(next);
    cluster.run(next, body);
    assertThat(body.sums()).isEqualTo(Checksums.expected(next));
  }

  private List<Future<RunTotals>> send(int values, Runnable writing, Runnable reading)
      throws InterruptedException {
    Codec<Integer> codec =
        Codec.of(
            _ -> BYTES,
            (_, out) -> {
              writing.run();
              out.position(out.position() + BYTES);
            },
            in -> {
              reading.run();
              return in.position(in.limit()).position();
            });
    var flow = new Flow<>("large", codec);
    var graph = new ListedGraph();
    graph.list(flow);
    for (int i = 0; i < values; i++) {
      graph.link(graph.add(0, 0), flow, graph.add(1, 0));
    }
    TaskBody<Node> body = (task, context) -> context.output(flow, task.id());
    return cluster.attempt(graph, body);
  }
}

package dev.tilechol.dag.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ranks' cost model is the default, and knows nothing of these links: they must learn. */
class OnlineTreesTest {
  private static final int RANKS = 16;
  private static final int ROUNDS = 150;

  /** Rounds of one multicast each, of which the next starts when all ranks have the last. */
  private static long nanos(MulticastTree tree, Link link, int pieces, int roots) {
    var graph = new ListedGraph();
    Node[] readers = {};
    for (int round = 0; round < ROUNDS; round++) {
      Node root = graph.add(round % roots, 0, readers);
      readers = new Node[RANKS];
      Arrays.setAll(readers, rank -> graph.add(rank, 0, root));
    }
    var machine =
        new Machine(RANKS, RuntimeOptions.of(1).withMulticast(tree), link, Overheads.TYPICAL);
    var simulation = new VirtualRun<>(graph, machine, (_, _, _) -> pieces);
    simulation.run(
        task ->
            new TaskCost(
                0, 0, 1, 0, 0, 0, Map.of("data", task.id() % (RANKS + 1) == 0 ? 8L << 20 : 0)),
        RecorderOptions.PLAIN);
    return simulation.clock().nanos();
  }

  @ParameterizedTest
  @CsvSource({
    "20000000, 1e10, 1, 16, STAR",
    "20000000, 1e10, 1, 1, STAR",
    "2000, 1e8, 16, 16, CHAIN",
    "2000, 1e8, 16, 1, CHAIN",
    "2000, 1e8, 1, 16, BINOMIAL"
  })
  void learnedTreesComeWithinATenthOfTheBestFixedOne(
      long latencyNanos, double bytesPerSecond, int pieces, int roots, MulticastTree winner) {
    var link = new Link(latencyNanos, bytesPerSecond);
    double best = (double) nanos(winner, link, pieces, roots);
    for (MulticastTree other :
        List.of(MulticastTree.STAR, MulticastTree.CHAIN, MulticastTree.BINOMIAL)) {
      if (other != winner) {
        assertThat((double) nanos(other, link, pieces, roots)).isGreaterThan(1.5 * best);
      }
    }
    assertThat((double) nanos(MulticastTree.AUTO, link, pieces, roots)).isLessThan(1.1 * best);
  }

  @Test
  void aSimulationDrawsTheSameTreesEachTime() {
    var link = new Link(1_000_000, 1e9);
    assertThat(nanos(MulticastTree.AUTO, link, 4, RANKS))
        .isEqualTo(nanos(MulticastTree.AUTO, link, 4, RANKS));
  }
}

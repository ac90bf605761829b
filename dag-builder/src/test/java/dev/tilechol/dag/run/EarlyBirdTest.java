package dev.tilechol.dag.run;

import static dev.tilechol.dag.testing.ListedGraph.MORE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.dag.testing.LoopbackCluster;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What can go wrong once the first pieces of a value have left. */
@Timeout(60)
class EarlyBirdTest {
  private static final long[] VALUE = LongStream.range(0, 6 * ListedGraph.PIECE_LENGTH).toArray();

  private final LoopbackCluster cluster =
      new LoopbackCluster(3, RuntimeOptions.of(1).withMulticast(MulticastTree.CHAIN));
  private final ListedGraph graph = new ListedGraph();
  private final Node producer = graph.add(0, 0);

  EarlyBirdTest() {
    graph.link(producer, MORE, graph.add(1, 1));
    graph.link(producer, MORE, graph.add(2, 0));
  }

  @AfterEach
  void close() {
    cluster.close();
  }

  /** Goes on as told once the end of the chain has asked for the pieces that are given early. */
  private List<Future<RunTotals>> afterEarlyPieces(TaskBody<Node> rest)
      throws InterruptedException {
    // A GET is the only message of a waiting rank that is short enough to be immediate.
    Endpoint end = cluster.job().endpoints().getLast();
    long before = end.traffic().immediate();
    return cluster.call(
        runtime ->
            runtime.run(
                graph,
                (task, context) -> {
                  if (!task.equals(producer)) {
                    assertThat(context.input(producer, MORE)).isEqualTo(VALUE);
                    return;
                  }
                  for (Object piece : MORE.pieces().cut().apply(VALUE).subList(0, 5)) {
                    context.outputEarly(task, MORE, piece, (long) Long.BYTES * VALUE.length);
                  }
                  while (end.traffic().immediate() == before) {
                    Thread.onSpinWait();
                  }
                  rest.run(task, context);
                }));
  }

  @Test
  void aFailureCancelsTheRunAndTheNextOneIsWhole() throws InterruptedException {
    List<Future<RunTotals>> failed =
        afterEarlyPieces(
            (_, _) -> {
              throw new ArithmeticException("late");
            });
    assertThat(failed.get(0).exceptionNow()).hasMessage("late");
    assertThat(failed.get(2).exceptionNow()).isInstanceOf(RunCancelledException.class);

    List<RunTotals> totals =
        LoopbackCluster.totals(afterEarlyPieces((_, context) -> context.output(MORE, VALUE)));
    assertThat(totals.get(0).bytesSent() / Long.BYTES).isBetween(6_000L, 6_100L);
  }

  @Test
  void aValueThatStartsOtherwiseIsAnError() throws InterruptedException {
    long[] other = Arrays.stream(VALUE).map(entry -> -entry).toArray();
    assertThat(afterEarlyPieces((_, context) -> context.output(MORE, other)).get(0).exceptionNow())
        .hasMessage("the value of Node[id=0] does not start with the pieces given early");
  }

  @Test
  void aGraphThatCanNeverFinishIsStillFoundOut() throws InterruptedException {
    Node stuck = graph.add(0, 0);
    graph.link(stuck, MORE, stuck);
    graph.link(stuck, MORE, graph.add(1, 0));
    TaskBody<Node> body =
        (_, context) -> {
          for (Object piece : MORE.pieces().cut().apply(VALUE)) {
            context.outputEarly(stuck, MORE, piece, (long) Long.BYTES * VALUE.length);
          }
          context.output(MORE, VALUE);
        };
    assertThat(afterEarlyPieces(body))
        .allMatch(rank -> rank.exceptionNow().getMessage().contains("can never finish"));
  }
}

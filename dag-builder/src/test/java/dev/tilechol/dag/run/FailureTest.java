package dev.tilechol.dag.run;

import static dev.tilechol.dag.testing.ListedGraph.DATA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.dag.testing.LoopbackCluster;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FailureTest {
  private static final int RANKS = 3;
  private static final TaskBody<Node> GIVES_DATA =
      (_, context) -> context.output(DATA, new long[2_000]);

  private final LoopbackCluster cluster = new LoopbackCluster(RANKS, RuntimeOptions.of(2));
  private final ListedGraph graph = new ListedGraph();

  @AfterEach
  void close() {
    cluster.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 17, 60, 99})
  void theFailingRankRethrowsAndTheOthersNameIt(int failing) throws InterruptedException {
    ListedGraph random = ListedGraph.random(new Random(failing), 100, RANKS);
    var error = new OutOfMemoryError("planted");
    var body = new Checksums(random);
    List<Future<RunTotals>> outcomes =
        cluster.attempt(
            random,
            (task, context) -> {
              if (task.id() == failing) {
                throw error;
              }
              body.run(task, context);
            });
    assertThat(failureOf(random.owner(new Node(failing)), outcomes)).isSameAs(error);
  }

  @Test
  void aFailureInAnotherWorkersPartEndsTheTask() throws InterruptedException {
    graph.add(1, 0);
    var together = new Phaser(2);
    var planted = new ArithmeticException();
    var wentOn = new AtomicBoolean();
    List<Future<RunTotals>> outcomes =
        cluster.attempt(
            graph,
            (_, context) -> {
              context.split(
                  2,
                  (_, worker) -> {
                    together.arriveAndAwaitAdvance();
                    if (worker != context.worker()) {
                      throw planted;
                    }
                  });
              wentOn.set(true);
            });
    assertThat(failureOf(1, outcomes)).isSameAs(planted);
    assertThat(wentOn).isFalse();
  }

  @Test
  void aCancellationThatABodyThrowsIsAFailureLikeAnyOther() throws InterruptedException {
    graph.add(1, 0);
    var fromAnotherRun = new RunCancelledException(2, "in a run within the body");
    TaskBody<Node> body =
        (_, _) -> {
          throw fromAnotherRun;
        };
    assertThat(failureOf(1, cluster.attempt(graph, body))).isSameAs(fromAnotherRun);
  }

  @Test
  void anInterruptCancelsEveryRank() throws InterruptedException {
    // Rank 2 is interrupted while its task, which the others wait for, splits without end.
    Node endless = graph.add(2, 0);
    graph.add(0, 0, endless);
    var caller = new AtomicReference<Thread>();
    TaskBody<Node> body =
        (_, context) -> {
          caller.get().interrupt();
          while (true) {
            context.split(2, (_, _) -> Thread.onSpinWait());
          }
        };
    List<Future<RunTotals>> outcomes =
        cluster.call(
            runtime -> {
              if (runtime.rank() == 2) {
                caller.set(Thread.currentThread());
              }
              return runtime.run(graph, body);
            });
    assertThat(failureOf(2, outcomes)).isInstanceOf(InterruptedException.class);
  }

  @Test
  void aGraphThatThrowsOnOneRankBeforeItStartsCancelsTheOthers() throws InterruptedException {
    graph.add(0, 0);
    var broken = new ListedGraph();
    broken.add(RANKS, 0);
    List<Future<RunTotals>> outcomes =
        cluster.call(runtime -> runtime.run(runtime.rank() == 1 ? broken : graph, GIVES_DATA));
    assertThat(failureOf(1, outcomes)).hasMessage("Node[id=0] has the owner 3 of 3");
  }

  @Test
  void aValueThatIsNotGivenIsAnError() throws InterruptedException {
    graph.add(1, 0, graph.add(0, 0));
    assertThat(failureOf(0, cluster.attempt(graph, (_, _) -> {})))
        .hasMessage("Node[id=0] gave no value to its flow data");
  }

  @Test
  void aCodecThatMisstatesItsSizeIsAnError() throws InterruptedException {
    Flow<Integer> flow =
        new Flow<>(
            "short",
            new Codec<>() {
              @Override
              public long byteSize(Integer value) {
                return 20_000;
              }

              @Override
              public void write(Integer value, ByteBuffer out) {
                out.putInt(value);
              }

              @Override
              public Integer read(ByteBuffer in) {
                return in.getInt();
              }
            });
    graph.list(flow);
    graph.link(graph.add(1, 0), flow, graph.add(2, 0));
    assertThat(failureOf(1, cluster.attempt(graph, (_, context) -> context.output(flow, 1))))
        .hasMessage("the codec of short wrote 4 of 20000 bytes");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, RANKS})
  void aGraphThatCanNeverFinishIsAnErrorOnEveryRank(int ranks) throws InterruptedException {
    Node second = graph.add(ranks - 1, 0, graph.add(0, 0));
    graph.link(graph.add(ranks / 2, 0, second), DATA, second);
    try (var some = new LoopbackCluster(ranks, RuntimeOptions.of(2))) {
      for (Future<RunTotals> outcome : some.attempt(graph, GIVES_DATA)) {
        assertThat(outcome.exceptionNow())
            .isInstanceOf(IllegalStateException.class)
            .hasMessageStartingWith("the graph can never finish: rank ");
      }
      assertUsable(some, ranks);
    }
  }

  @Test
  void aFailedJobEndsTheRunOnEveryRank() throws InterruptedException {
    graph.add(0, 0, graph.add(1, 0));
    TaskBody<Node> body =
        (task, context) -> {
          cluster.job().endpoints().get(1).abort(JobFailure.TRANSPORT, "the cable is cut");
          GIVES_DATA.run(task, context);
        };
    for (Future<RunTotals> outcome : cluster.attempt(graph, body)) {
      assertThat(outcome.exceptionNow()).isInstanceOf(JobFailure.class);
    }
  }

  /** Checks that the other ranks blame the given one and can go on, and returns what it threw. */
  private Throwable failureOf(int failed, List<Future<RunTotals>> outcomes)
      throws InterruptedException {
    Throwable failure = outcomes.get(failed).exceptionNow();
    for (int rank = 0; rank < RANKS; rank++) {
      if (rank != failed) {
        assertThat(outcomes.get(rank).exceptionNow())
            .isInstanceOfSatisfying(
                RunCancelledException.class,
                cancelled -> {
                  assertThat(cancelled).hasMessage("rank " + failed + " failed: " + failure);
                });
      }
    }
    assertUsable(cluster, RANKS);
    return failure;
  }

  private static void assertUsable(LoopbackCluster used, int ranks) throws InterruptedException {
    ListedGraph next = ListedGraph.random(new Random(4), 40, ranks);
    var body = new Checksums(next);
    used.run(next, body);
    assertThat(body.sums()).isEqualTo(Checksums.expected(next));
  }
}

package dev.tilechol.dag.run;

import static dev.tilechol.dag.testing.ListedGraph.DATA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.testing.LoopbackCluster;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.TimeSeries;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Counts what the runtime holds while a million tasks run as a wavefront. */
@Timeout(300)
class LargeGraphTest {
  private static final int WIDTH = 50;
  private static final int ROWS = 20_000;

  record Cell(int row, int column) {}

  /** Each cell needs the one above it and that one's neighbour, round a ring. */
  private static final class Wavefront implements TaskGraph<Cell> {
    /**
     * Every object that has stood for a task of the first column, and the values of those tasks.
     */
    final Queue<WeakReference<Object>> watched = new ConcurrentLinkedQueue<>();

    private Cell cell(int row, int column) {
      var cell = new Cell(row, Math.floorMod(column, WIDTH));
      if (cell.column() == 0) {
        watched.add(new WeakReference<>(cell));
      }
      return cell;
    }

    @Override
    public Class<Cell> taskType() {
      return Cell.class;
    }

    @Override
    public List<Flow<?>> flows() {
      return List.of(DATA);
    }

    @Override
    public void tasks(Consumer<Cell> each) {
      for (int index = 0; index < ROWS * WIDTH; index++) {
        each.accept(cell(index / WIDTH, index));
      }
    }

    @Override
    public int owner(Cell task) {
      return 0;
    }

    @Override
    public long priority(Cell task) {
      return -task.row();
    }

    @Override
    public void inputs(Cell task, Edges<Cell> from) {
      if (task.row() > 0) {
        from.add(cell(task.row() - 1, task.column()), DATA);
        from.add(cell(task.row() - 1, task.column() - 1), DATA);
      }
    }

    @Override
    public void outputs(Cell task, Edges<Cell> to) {
      if (task.row() + 1 < ROWS) {
        to.add(cell(task.row() + 1, task.column()), DATA);
        to.add(cell(task.row() + 1, task.column() + 1), DATA);
      }
    }
  }

  @Test
  void memoryFollowsTheWavefront() throws InterruptedException {
    var graph = new Wavefront();
    var halfway = new Cell(ROWS / 2, 0);
    var alive = new AtomicLong();
    RunTotals totals;
    try (var cluster = new LoopbackCluster(1, RuntimeOptions.of(1))) {
      totals =
          cluster
              .run(
                  graph,
                  (task, context) -> {
                    long[] value = new long[1];
                    if (task.column() == 0) {
                      graph.watched.add(new WeakReference<>(value));
                    }
                    context.output(DATA, value);
                    if (task.equals(halfway)) {
                      System.gc();
                      alive.set(
                          graph.watched.stream().filter(each -> !each.refersTo(null)).count());
                    }
                  })
              .getFirst();
    }

    assertThat(totals.tasks()).isEqualTo(1_000_000);
    // This task, the one above it and their two values; a few more may lie in local variables.
    assertThat(alive.get()).isBetween(4L, 8L);
    // Only the row that is running and the next one have any state.
    TimeSeries counts = totals.recording().series();
    for (Counter tasks : List.of(Counter.TASKS_KNOWN, Counter.TASKS_READY)) {
      double most = Arrays.stream(counts.windows(tasks.index())).max().orElseThrow();
      assertThat(most / (double) counts.windowNanos()).isLessThanOrEqualTo(2 * WIDTH);
    }
  }
}

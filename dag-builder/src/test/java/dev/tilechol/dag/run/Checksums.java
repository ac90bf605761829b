package dev.tilechol.dag.run;

import static dev.tilechol.dag.testing.ListedGraph.DATA;
import static dev.tilechol.dag.testing.ListedGraph.MORE;

import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** A body whose every result depends on each byte of each input, and on running exactly once. */
final class Checksums implements TaskBody<Node> {
  /** In longs: values that fit the descriptor, a packet, a segment, and none of these. */
  private static final int[] LENGTHS = {0, 1, 500, 896, 897, 5_000, 20_000};

  private final ListedGraph graph;
  private final long[] sums;

  Checksums(ListedGraph graph) {
    this.graph = graph;
    sums = new long[graph.size()];
  }

  /** The results of running the tasks in the order of their numbers, with no runtime. */
  static long[] expected(ListedGraph graph) {
    var serial = new Checksums(graph);
    graph.tasks(
        task ->
            serial.sums[task.id()] =
                serial.sum(task, (from, flow) -> value(serial.sums[from.id()], flow)));
    return serial.sums;
  }

  long[] sums() {
    return sums;
  }

  @Override
  public void run(Node task, TaskContext<Node> context) {
    long sum = sum(task, context::input);
    long[] more = value(sum, MORE);
    List<?> pieces = MORE.pieces().cut().apply(more);
    // None, some or all of the pieces go early, with a guess of the size that is often wrong.
    for (Object piece : pieces.subList(0, pieces.size() * (task.id() % 3) / 2)) {
      context.outputEarly(task, MORE, piece, 8_000L * (task.id() % 7));
    }
    long[] shares = new long[task.id() % 5];
    context.split(shares.length, (index, _) -> shares[index]++);
    sums[task.id()] += sum + Arrays.stream(shares).filter(runs -> runs != 1).count();
    context.output(DATA, value(sum, DATA));
    context.output(MORE, more);
  }

  private long sum(Node task, BiFunction<Node, Flow<long[]>, long[]> inputs) {
    long[] sum = {task.id() + 1L};
    graph.inputs(
        task,
        (from, flow) -> {
          // An ordering edge brings no value, but its producer must have run.
          long heard =
              flow.equals(Flow.ORDER)
                  ? sums[from.id()]
                  : Arrays.hashCode(inputs.apply(from, flow.equals(DATA) ? DATA : MORE));
          sum[0] = 31 * sum[0] + heard;
        });
    return sum[0];
  }

  private static long[] value(long sum, Flow<long[]> flow) {
    long seed = sum + flow.name().hashCode();
    long[] value = new long[LENGTHS[Math.floorMod(seed, LENGTHS.length)]];
    Arrays.setAll(value, i -> seed * (i + 1));
    return value;
  }
}

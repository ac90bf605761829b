package dev.tilechol.dag.testing;

import static java.util.stream.Gatherers.windowFixed;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.PieceCodec;
import dev.tilechol.dag.graph.TaskGraph;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A graph whose tasks and edges a test lists one by one. */
public class ListedGraph implements TaskGraph<ListedGraph.Node> {
  public record Node(int id) {}

  private record End(Node other, Flow<?> flow) {}

  private record Entry(int owner, long priority, List<End> inputs, List<End> outputs) {}

  private static final Codec<long[]> LONGS =
      new Codec<>() {
        @Override
        public long byteSize(long[] value) {
          return (long) Long.BYTES * value.length;
        }

        @Override
        public void write(long[] value, ByteBuffer out) {
          out.asLongBuffer().put(value);
          out.position(out.position() + Long.BYTES * value.length);
        }

        @Override
        public long[] read(ByteBuffer in) {
          long[] value = new long[in.remaining() / Long.BYTES];
          in.asLongBuffer().get(value);
          in.position(in.limit());
          return value;
        }
      };

  public static final Flow<long[]> DATA = new Flow<>("data", LONGS);

  /** The most longs in a piece of {@link #MORE}. */
  public static final int PIECE_LENGTH = 1_000;

  /** A flow whose values travel in pieces, which are equal if their contents are. */
  public static final Flow<long[]> MORE =
      new Flow<>(
          "more",
          new PieceCodec<long[], List<Long>>(
              Codec.of(
                  piece -> (long) Long.BYTES * piece.size(),
                  (piece, out) -> piece.forEach(out::putLong),
                  in -> Arrays.stream(LONGS.read(in)).boxed().toList()),
              value -> Arrays.stream(value).boxed().gather(windowFixed(PIECE_LENGTH)).toList(),
              pieces -> pieces.stream().flatMap(List::stream).mapToLong(i -> i).toArray()));

  private final List<Entry> entries = new ArrayList<>();
  private final List<Flow<?>> flows = new ArrayList<>(List.of(DATA, MORE));

  /** A graph with up to four inputs for each task, and owners and priorities drawn at random. */
  public static ListedGraph random(Random random, int tasks, int ranks) {
    var graph = new ListedGraph();
    List<Flow<?>> kinds = List.of(DATA, MORE, Flow.ORDER);
    for (int id = 0; id < tasks; id++) {
      Node task = graph.add(random.nextInt(ranks), random.nextInt(20));
      int edges = id == 0 ? 0 : random.nextInt(5);
      // Half the edges start at every sixteenth task, whose values therefore go to many ranks.
      IntStream producers = random.ints(edges, 0, Math.max(1, id));
      for (int from : producers.map(i -> i % 2 == 0 ? i - i % 16 : i).distinct().toArray()) {
        graph.link(new Node(from), kinds.get(random.nextInt(3)), task);
      }
    }
    return graph;
  }

  public Node add(int owner, long priority) {
    entries.add(new Entry(owner, priority, new ArrayList<>(), new ArrayList<>()));
    return new Node(entries.size() - 1);
  }

  /** Adds a task that takes {@link #DATA} from each of the producers. */
  public Node add(int owner, long priority, Node... producers) {
    Node task = add(owner, priority);
    for (Node producer : producers) {
      link(producer, DATA, task);
    }
    return task;
  }

  public void link(Node from, Flow<?> flow, Node to) {
    output(from, flow, to);
    input(from, flow, to);
  }

  /** States an edge at its producer only. */
  public void output(Node from, Flow<?> flow, Node to) {
    entries.get(from.id()).outputs().add(new End(to, flow));
  }

  /** States an edge at its consumer only. */
  public void input(Node from, Flow<?> flow, Node to) {
    entries.get(to.id()).inputs().add(new End(from, flow));
  }

  public void list(Flow<?> flow) {
    flows.add(flow);
  }

  public int size() {
    return entries.size();
  }

  @Override
  public Class<Node> taskType() {
    return Node.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return flows;
  }

  @Override
  public void tasks(Consumer<Node> each) {
    for (int id = 0; id < entries.size(); id++) {
      each.accept(new Node(id));
    }
  }

  @Override
  public int owner(Node task) {
    return entries.get(task.id()).owner();
  }

  @Override
  public long priority(Node task) {
    return entries.get(task.id()).priority();
  }

  @Override
  public void inputs(Node task, Edges<Node> from) {
    entries.get(task.id()).inputs().forEach(end -> from.add(end.other(), end.flow()));
  }

  @Override
  public void outputs(Node task, Edges<Node> to) {
    entries.get(task.id()).outputs().forEach(end -> to.add(end.other(), end.flow()));
  }

  @Override
  public double stage(Node task) {
    return (double) task.id() / entries.size();
  }
}

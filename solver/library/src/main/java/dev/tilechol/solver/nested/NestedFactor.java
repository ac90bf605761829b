package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Superstep;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.tree.KdTree;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One rank's columns of a nested factor, by node: its own, and copies of some along its border. */
final class NestedFactor {
  private final NestedPlan plan;
  private final int processRank;
  private final @Nullable FactorColumn[] columns;
  private final AtomicLong bytes = new AtomicLong();

  NestedFactor(NestedPlan plan, int processRank) {
    this.plan = plan;
    this.processRank = processRank;
    columns = new FactorColumn[2 << plan.tree().depth()];
  }

  NestedPlan plan() {
    return plan;
  }

  int processRank() {
    return processRank;
  }

  boolean owns(int node) {
    return plan.owners().of(node) == processRank;
  }

  boolean has(int node) {
    return columns[node] != null;
  }

  FactorColumn column(int node) {
    return Objects.requireNonNull(columns[node]);
  }

  FactorColumn column(TreeLevel level, int t) {
    return column(level.node(t));
  }

  void put(int node, FactorColumn column) {
    columns[node] = column;
    bytes.addAndGet(column.byteSize());
  }

  /** The bytes of all columns here, copies too. */
  long bytes() {
    return bytes.get();
  }

  IntStream ownNodes() {
    return IntStream.range(1, columns.length).filter(this::owns);
  }

  /** Whether the sweeps of this rank read a column. */
  boolean needs(int node) {
    return owns(node) || plan.nearNodes(node).anyMatch(this::owns);
  }

  /** The positions that the columns of Yᵤ(s) stand for. */
  int[] positionsOfY(TreeLevel level, int u, int s) {
    FactorColumn column = column(level, s);
    return level.colour(s) > level.colour(u) ? column.positions() : column.skeletonPositions();
  }

  /** Whether the columns here, which came from a file, name only rows that there are. */
  boolean suitsItsTree() {
    return IntStream.range(1, columns.length).filter(this::has).allMatch(this::splitsItsBox)
        && ownNodes().allMatch(this::coversItsNearTiles);
  }

  private boolean splitsItsBox(int node) {
    FactorColumn column = column(node);
    KdTree tree = plan.tree();
    int[] rows = FactorColumn.join(column.skeleton(), column.redundant());
    Arrays.sort(rows);
    return Arrays.equals(rows, IntStream.range(0, rows.length).toArray())
        && Arrays.stream(column.positions())
            .allMatch(p -> tree.start(node) <= p && p < tree.end(node));
  }

  private boolean coversItsNearTiles(int node) {
    TreeLevel level = plan.level(plan.levelOf(node));
    int t = node - level.tiles();
    int[] near = level.near(t);
    int[] starts = new int[near.length + 1];
    for (int i = 0; i < near.length; i++) {
      starts[i + 1] = starts[i] + positionsOfY(level, t, near[i]).length;
    }
    return Arrays.equals(starts, column(node).starts());
  }

  /** Gets the copies that the sweeps need; collective. */
  void fetchBorder(Rank rank) throws InterruptedException {
    fetch(
        rank,
        IntStream.range(1, columns.length).filter(node -> !has(node) && needs(node)).toArray());
  }

  /** Gets copies of other ranks' columns; collective. False if no rank wanted any. */
  boolean fetch(Rank rank, int[] nodes) throws InterruptedException {
    List<int[]> wanted =
        rank
            .peers()
            .allGather(FileFormat.encode(ArrayBytes.size(nodes), out -> ArrayBytes.put(out, nodes)))
            .stream()
            .map(bytes -> ArrayBytes.ints(FileFormat.wrap(bytes)))
            .toList();
    if (wanted.stream().allMatch(list -> list.length == 0)) {
      return false;
    }
    int[][] senders =
        wanted.stream()
            .map(list -> Arrays.stream(list).map(plan.owners()::of).distinct().toArray())
            .toArray(int[][]::new);
    Superstep.Body send =
        (outbox, _) -> {
          for (int to = 0; to < wanted.size(); to++) {
            int[] destination = {to};
            Arrays.stream(wanted.get(to))
                .filter(this::owns)
                .forEach(node -> outbox.send(destination, () -> toBytes(node)));
          }
        };
    rank.run(
        List.of(
            new Superstep(
                IndexSet.invert(senders, senders.length),
                send,
                bytes -> read(FileFormat.wrap(bytes)))));
    return true;
  }

  /** Drops the copies that only kriging needed. */
  void dropBeyondBorder() {
    for (int node = 1; node < columns.length; node++) {
      if (has(node) && !needs(node)) {
        bytes.addAndGet(-column(node).byteSize());
        columns[node] = null;
      }
    }
  }

  /** A column, with its node. */
  byte[] toBytes(int node) {
    FactorColumn column = column(node);
    return FileFormat.encode(
        Integer.BYTES + column.byteSize(), out -> column.write(out.putInt(node)));
  }

  /** Takes in what {@link #toBytes} gave, and returns its node. */
  int read(ByteBuffer in) {
    int node = in.getInt();
    if (node < 1 || node >= columns.length) {
      throw new IllegalArgumentException("the tree has no node " + node);
    }
    put(node, FactorColumn.read(in));
    return node;
  }
}

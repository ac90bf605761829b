package dev.tilechol.solver.nested;

import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.CorrelationText;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.FrameReader;
import dev.tilechol.solver.storage.FrameWriter;
import dev.tilechol.solver.tree.KdTree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A nested factor's file. It holds the points and the covariance too, since solves need the true
 * matrix, and it says nothing of ranks, so any number can read it.
 */
record NestedFile(List<NestedFactor> factors, double variance, Accuracy accuracy) {
  /** Rank 0 takes this many columns from their owners at a time. */
  private static final int BATCH = 256;

  /** Rank 0 writes each column as its owner sends it; collective. */
  void save(Ranks ranks, Path file) {
    var _ =
        ranks.each(
            rank -> {
              if (rank.index() == 0) {
                OutputFile.at(file)
                    .write(out -> write(rank, new FrameWriter(FileFormat.NESTED_FACTOR, out)));
              } else {
                send(rank);
              }
              // No rank returns before the file is in place, or misses a failure to put it there.
              rank.peers().barrier();
              return true;
            });
  }

  private void send(Rank rank) throws InterruptedException {
    NestedFactor factor = factors.get(rank.localIndex());
    for (int node = nodes(factor.plan()); node > 0; node--) {
      if (node % BATCH == 0) {
        rank.peers().barrier();
      }
      if (factor.owns(node)) {
        rank.peers().send(0, factor.toBytes(node));
      }
    }
  }

  private void write(Rank root, FrameWriter frames) throws IOException {
    NestedFactor factor = factors.getFirst();
    NestedPlan plan = factor.plan();
    KdTree tree = plan.tree();
    byte[] correlation = plan.covariance().correlation().name().getBytes(StandardCharsets.UTF_8);
    frames.write(
        FileFormat.encode(
            2L * Integer.BYTES + 5L * Double.BYTES + correlation.length,
            out -> {
              out.putInt(tree.depth()).putInt(tree.points().columns()).putDouble(variance);
              out.putDouble(accuracy.tolerance()).putDouble(accuracy.residual());
              out.putDouble(accuracy.logDeterminantError())
                  .putDouble(accuracy.distortion())
                  .put(correlation);
            }));
    frames.write(
        FileFormat.encode(
            ArrayBytes.size(tree.inputRows()), out -> ArrayBytes.put(out, tree.inputRows())));
    for (int axis = 0; axis <= tree.points().columns(); axis++) {
      double[] values =
          axis < tree.points().columns() ? tree.axis(axis) : plan.covariance().noise();
      frames.write(FileFormat.encode(ArrayBytes.size(values), out -> ArrayBytes.put(out, values)));
    }
    for (int[][] near : plan.near()) {
      frames.write(
          FileFormat.encode(
              Arrays.stream(near).mapToLong(ArrayBytes::size).sum(),
              out -> Arrays.stream(near).forEach(list -> ArrayBytes.put(out, list))));
    }
    try {
      for (int node = nodes(plan); node > 0; node--) {
        if (node % BATCH == 0) {
          root.peers().barrier();
        }
        frames.write(
            factor.owns(node)
                ? factor.toBytes(node)
                : root.peers().receive(plan.owners().of(node)));
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    } catch (InterruptedException e) {
      throw new CancellationException("interrupted");
    }
  }

  /** Reads the columns that this process's ranks need, and skips the rest. */
  static NestedFile load(Ranks ranks, Path file) {
    return FrameReader.read(FileFormat.NESTED_FACTOR, file, frames -> read(frames, ranks));
  }

  private static NestedFile read(FrameReader frames, Ranks ranks) throws IOException {
    record Head(
        int depth, int dimensions, double variance, Accuracy accuracy, Correlation correlation) {}
    Head head =
        frames.next(
            in ->
                new Head(
                    in.getInt(),
                    in.getInt(),
                    in.getDouble(),
                    new Accuracy(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble()),
                    CorrelationText.parse(StandardCharsets.UTF_8.decode(in).toString())));
    frames.require(
        head.variance > 0 && head.accuracy.tolerance() > 0 && head.accuracy.tolerance() < 1,
        "its variance or its threshold is out of range");
    int[] inputRows = frames.next(ArrayBytes::ints);
    int n = inputRows.length;
    frames.require(
        n > 0
            && Arrays.equals(
                Arrays.stream(inputRows).sorted().toArray(), IntStream.range(0, n).toArray()),
        "it holds no order of the rows");
    frames.require(
        head.depth >= 0 && head.depth <= KdTree.depthFor(n, 1) && head.dimensions > 0,
        "its tree does not suit its points");
    List<double[]> axes = new ArrayList<>();
    for (int axis = 0; axis <= head.dimensions; axis++) {
      axes.add(frames.next(ArrayBytes::doubles));
      frames.require(
          axes.getLast().length == n && Arrays.stream(axes.getLast()).allMatch(Double::isFinite),
          "it lacks some points");
    }
    double[] noise = axes.removeLast();
    int[][][] near = new int[head.depth + 1][][];
    for (int depth = 0; depth <= head.depth; depth++) {
      int boxes = 1 << depth;
      near[depth] =
          frames.next(
              in -> Stream.generate(() -> ArrayBytes.ints(in)).limit(boxes).toArray(int[][]::new));
    }
    frames.require(NearLists.areOfATree(near), "its near boxes are not those of a tree");
    var tree = KdTree.ofOrdered(axes.toArray(double[][]::new), inputRows, head.depth);
    var plan =
        new NestedPlan(new TreeCovariance(tree, head.correlation, noise), near, ranks.count());
    List<NestedFactor> factors =
        IntStream.range(0, ranks.localCount())
            .mapToObj(local -> new NestedFactor(plan, ranks.firstIndex() + local))
            .toList();
    for (int node = nodes(plan); node > 0; node--) {
      int wanted = node;
      List<NestedFactor> readers = factors.stream().filter(factor -> factor.needs(wanted)).toList();
      if (readers.isEmpty()) {
        frames.skip();
      } else {
        frames.require(
            frames.next(readers.getFirst()::read) == node, "its columns are out of order");
        readers.stream()
            .skip(1)
            .forEach(factor -> factor.put(wanted, readers.getFirst().column(wanted)));
      }
    }
    frames.require(
        factors.stream().allMatch(NestedFactor::suitsItsTree), "its columns do not suit its tree");
    return new NestedFile(factors, head.variance, head.accuracy);
  }

  private static int nodes(NestedPlan plan) {
    return (2 << plan.tree().depth()) - 1;
  }
}

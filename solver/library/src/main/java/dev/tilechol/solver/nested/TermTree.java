package dev.tilechol.solver.nested;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.FormulaCorrelation;
import dev.tilechol.inputs.matrix.LabelTable;
import dev.tilechol.inputs.matrix.ProductTerm;
import dev.tilechol.inputs.matrix.RadialFactor;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All the points in a tree of one term's own: over the axes that it reads, in its ranges. Points
 * that are far apart in the main tree may be neighbours here, as the readings of one station are.
 */
final class TermTree {
  private static final int LEAF_SIZE = 16;

  /** Labels lie this many ranges apart, so that the tree parts them first. */
  private static final double APART = 0x1p40;

  private final double weight;
  private final List<Span> spans = new ArrayList<>();

  /** By position in the main tree. */
  private final double[][] axes;

  private final KdTree tree;

  /** By node: the least and the greatest of its points' positions in the main tree. */
  private final int[] firstPositions;

  private final int[] lastPositions;

  /**
   * The axes of one factor.
   *
   * @param shape null for a table of labels, which does not fall
   */
  record Span(int first, int end, @Nullable Correlation shape, boolean ofLabels) {}

  /** The weight is the greatest size of the term. */
  TermTree(ProductTerm term, double weight, KdTree main) {
    this.weight = weight;
    List<double[]> own = new ArrayList<>();
    for (RadialFactor factor : term.factors()) {
      spans.add(
          new Span(
              own.size(), own.size() + factor.axes().length, factor.shape(), factor.isGroup()));
      for (int k = 0; k < factor.axes().length; k++) {
        own.add(
            scaled(
                main.axis(factor.axes()[k]), factor.scales()[k] * (factor.isGroup() ? APART : 1)));
      }
    }
    LabelTable table = term.table();
    if (table != null) {
      spans.add(new Span(own.size(), own.size() + 1, null, true));
      own.add(scaled(main.axis(table.axis()), APART / FormulaCorrelation.CARRIED));
    }
    axes = own.toArray(double[][]::new);
    tree = new KdTree(axes, LEAF_SIZE, new Workspace());
    firstPositions = new int[2 << tree.depth()];
    lastPositions = new int[firstPositions.length];
    for (int node = firstPositions.length - 1; node > 0; node--) {
      var range =
          (tree.isLeaf(node)
                  ? Arrays.stream(tree.inputRows(), tree.start(node), tree.end(node))
                  : IntStream.of(2 * node, 2 * node + 1)
                      .flatMap(child -> IntStream.of(firstPositions[child], lastPositions[child])))
              .summaryStatistics();
      firstPositions[node] = range.getMin();
      lastPositions[node] = range.getMax();
    }
  }

  double weight() {
    return weight;
  }

  List<Span> spans() {
    return spans;
  }

  /** By axis, and by position in the main tree. Do not change them. */
  double[][] axes() {
    return axes;
  }

  /** Its input rows are positions in the main tree. */
  KdTree tree() {
    return tree;
  }

  int firstPosition(int node) {
    return firstPositions[node];
  }

  int lastPosition(int node) {
    return lastPositions[node];
  }

  private static double[] scaled(double[] values, double scale) {
    Arrays.setAll(values, i -> scale * values[i]);
    return values;
  }
}

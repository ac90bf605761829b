package dev.tilechol.inputs.matrix;

import java.util.BitSet;
import java.util.List;

/** What the distance between two points, in the axes that trees cut, tells of one term. */
final class TermDecay {
  /** A factor whose ranges differ more than this from the tree's sees boxes too distorted. */
  private static final double MOST_STRETCH = 3;

  private final List<RadialFactor> factors;
  private final double weight;
  private final double[] scales;

  /** The number of factors that a distance may be spread over; 0 if it can pass them all by. */
  private final int sharers;

  private final boolean[] spans;
  private final boolean isRadial;
  private final boolean isRadialByLabel;

  /** The weight bounds the term at distance 0. */
  TermDecay(ProductTerm term, double weight, int cutAxes) {
    factors = term.factors();
    this.weight = weight;
    scales = factors.stream().mapToDouble(factor -> factor.leastScaleAmong(cutAxes)).toArray();
    spans = new boolean[scales.length];
    var read = new BitSet();
    int readers = 0;
    boolean radial = scales.length > 0;
    for (int f = 0; f < scales.length; f++) {
      RadialFactor factor = factors.get(f);
      int count = factor.countAmong(cutAxes);
      spans[f] = count == cutAxes && count > 0;
      readers += count > 0 ? 1 : 0;
      radial &= spans[f] && !factor.isGroup() && factor.greatestScale() <= MOST_STRETCH * scales[f];
      for (int axis : factor.axes()) {
        read.set(axis);
      }
    }
    sharers = read.nextClearBit(0) >= cutAxes ? readers : 0;
    isRadialByLabel = radial;
    isRadial = radial && term.table() == null;
  }

  /** Whether it is smooth and falls with that distance, as one kernel does. */
  boolean isRadial() {
    return isRadial;
  }

  /** Whether it does so between the points of any two labels of its table. */
  boolean isRadialByLabel() {
    return isRadialByLabel;
  }

  /** Its greatest size at this distance or more. */
  double bound(double gap) {
    double spanning = 1;
    double shared = sharers == 0 ? 1 : 0;
    for (int f = 0; f < scales.length; f++) {
      RadialCorrelation shape = factors.get(f).shape();
      if (spans[f]) {
        spanning *= shape.bound(scales[f] * gap);
        shared = 1;
      } else if (shared < 1 && scales[f] > 0) {
        // One of the factors has at least its part of the squared distance.
        shared = Math.max(shared, shape.bound(scales[f] * gap / Math.sqrt(sharers)));
      }
    }
    return weight * spanning * shared;
  }

  double separation() {
    double most = isRadial ? 0 : Double.POSITIVE_INFINITY;
    for (int f = 0; isRadial && f < scales.length; f++) {
      most = Math.max(most, factors.get(f).shape().separation());
    }
    return most;
  }

  /** The rates at which factors fall add up. */
  double samplingRadius() {
    return 1
        / factors.stream()
            .mapToDouble(factor -> factor.greatestScale() / factor.shape().samplingRadius(0))
            .sum();
  }
}

package dev.tilechol.inputs.matrix;

import java.util.function.DoubleUnaryOperator;

/** A correlation as a function of distance in ranges, by what the solver may assume of it. */
public sealed interface Correlation {
  /** exp(-x). */
  record Exponential() implements Correlation {}

  /** exp(-x² / 2). */
  record Gaussian() implements Correlation {}

  /** (1 - x)⁴ (4 x + 1) up to 1, then 0. */
  record Wendland() implements Correlation {}

  /** Falls from 1 to 0, and is analytic except at distance 0. */
  record Smooth(DoubleUnaryOperator function) implements Correlation {}

  /** 1 at distance 0; nothing else is assumed. */
  record Custom(DoubleUnaryOperator function) implements Correlation {}
}

package dev.tilechol.solver.factorization;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.solver.api.Estimate;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One way to factor, prepared for one matrix. What a tolerance means is the method's own affair.
 * Calls are collective, and every process gets the same answers.
 */
public interface FactorizationMethod {
  /** What users call it. */
  String name();

  double startingTolerance();

  /** Predicts an attempt at the starting tolerance. */
  Estimate estimate();

  /** Why an attempt at this tolerance would not fit in memory; empty if it may. */
  Optional<LimitException> refusal(double tolerance);

  /** Factors once. A recorded attempt reports its progress, and gives a {@link RunReport}. */
  Outcome attempt(double tolerance, boolean recorded);

  /** The tolerance to try after a breakdown; empty if the method gives up. */
  OptionalDouble afterBreakdown(double tolerance);

  /** A tolerance that should shrink the error to this share; empty if the method gives up. */
  OptionalDouble afterError(double tolerance, double wantedShare);

  /** What an attempt came to. */
  sealed interface Outcome {}

  /** It got through. */
  record Factored(Factorization factorization, @Nullable RunReport report) implements Outcome {}

  /**
   * A pivot was not positive.
   *
   * @param row the user's, from 0
   * @param exact whether nothing had been dropped before it, so that no tolerance would help
   */
  record BrokeDown(int row, boolean exact) implements Outcome {}

  /** It would cost more than another method, for the reason that follows "gave up:". */
  record GaveUp(String why) implements Outcome {}
}

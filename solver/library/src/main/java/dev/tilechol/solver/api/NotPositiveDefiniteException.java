package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.TilecholException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** The matrix has no Cholesky factor, or none that double precision or the tolerance can give. */
public final class NotPositiveDefiniteException extends TilecholException {
  private static final long serialVersionUID = 1;

  /** The likely cause. */
  public enum Reason {
    /** Two rows are the same place, and neither has a nugget. */
    REPEATED_PLACE,
    /** A row's entry on the diagonal is zero or negative. */
    DIAGONAL,
    /** A pivot is not positive, and compression is not to blame; the matrix may be singular. */
    INDEFINITE,
    /** The matrix is too close to singular for double precision. A nugget cures a covariance. */
    SINGULAR,
    /** The compression may be to blame: see {@link #suggestedTolerance()}. */
    TOLERANCE
  }

  private final Reason reason;
  private final int[] rows;
  private final double tolerance;
  private final double suggestedTolerance;

  /** A failure at the given rows; {@code suggestedTolerance} is NaN when none would help. */
  public NotPositiveDefiniteException(
      String message, Reason reason, int[] rows, double tolerance, double suggestedTolerance) {
    super(message, null);
    this.reason = reason;
    this.rows = rows.clone();
    this.tolerance = tolerance;
    this.suggestedTolerance = suggestedTolerance;
  }

  /** The likely cause. */
  public Reason reason() {
    return reason;
  }

  /** The caller's rows, from 0: both rows of a repeated place, else the one where it showed. */
  public List<Integer> rows() {
    return Arrays.stream(rows).boxed().toList();
  }

  /** The tolerance of the last attempt; 0 if the fault showed before any. */
  public double tolerance() {
    return tolerance;
  }

  /** A tolerance to try, if a tighter one may help. */
  public OptionalDouble suggestedTolerance() {
    return Double.isNaN(suggestedTolerance)
        ? OptionalDouble.empty()
        : OptionalDouble.of(suggestedTolerance);
  }
}

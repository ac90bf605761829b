package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FormulaColumns;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Transform;
import org.jspecify.annotations.Nullable;

/**
 * All that a command needs to know beside the data.
 *
 * @param timeKind what the time scale was found for; null if that is not known, or has no bearing
 * @param reml whether it was fitted by the restricted likelihood
 * @param finished false for the best so far of a fit that did not end
 */
public record Model(
    Covariance covariance,
    Mean mean,
    Transform transform,
    ColumnChoice columns,
    @Nullable TimeKind timeKind,
    boolean reml,
    boolean finished) {
  /** What a column of times holds. Dates count in days, and numbers in any unit. */
  public enum TimeKind {
    DATES,
    NUMBERS;

    /** Null for rows with neither times nor a formula's columns, any of which may be times. */
    static @Nullable TimeKind of(Dataset rows) {
      if (rows.times() == null && rows.columns().formula().equals(FormulaColumns.NONE)) {
        return null;
      }
      return rows.dated() || rows.formula().hasDates() ? DATES : NUMBERS;
    }
  }

  /** A model of what was typed alone, with an unknown constant mean. */
  static Model typed(Covariance covariance, ColumnChoice columns) {
    return new Model(
        covariance,
        Mean.constant(),
        Transform.NONE,
        columns.forCovariance(covariance),
        null,
        false,
        true);
  }

  Model withMean(Mean other) {
    return new Model(covariance, other, transform, columns, timeKind, reml, finished);
  }

  Model withTransform(Transform other) {
    return new Model(covariance, mean, other, columns, timeKind, reml, finished);
  }

  /** Refuses rows whose times are not of the kind that the time scale was found for. */
  public void requireSameTime(Dataset rows) {
    if (timeKind != null && timeKind != TimeKind.of(rows)) {
      if (columns.time() == null) {
        throw BadInputException.inFile(
            rows.name(),
            (timeKind == TimeKind.DATES
                    ? "its times are numbers, but the model's formula is for dates, in days"
                    : "its times are dates, but the model's formula is for numbers")
                + ". Write the times as they were in the fit, or give a --covariance");
      }
      String kinds =
          timeKind == TimeKind.DATES
              ? "numbers, but the model's time scale is for dates, in days"
              : "dates, but the model's time scale is for numbers";
      throw BadInputException.inFile(
          rows.name(),
          "column \""
              + rows.columns().time()
              + "\" holds "
              + kinds
              + ". Write the times as they were in the fit, or give a --time-scale");
    }
  }
}

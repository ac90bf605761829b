package dev.tilechol.inputs.api;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.CORRELATION;
import static dev.tilechol.inputs.api.ParameterKind.PERIOD;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.SCALE;
import static dev.tilechol.inputs.api.ParameterKind.SD;
import static dev.tilechol.inputs.api.ParameterKind.SMOOTHNESS;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;
import static dev.tilechol.inputs.api.ParameterKind.VARIANCE;

import java.util.List;
import java.util.Locale;

/** What a factor of a formula can be. The first six are the {@link Kernel}s of those names. */
public enum FactorKind {
  MATERN,
  EXPONENTIAL,
  GAUSSIAN,
  WENDLAND,
  SPHERICAL,
  CUSTOM,
  /** exp(-2 sin²(π d / period) / scale²), for the difference d in one column. */
  PERIODIC,
  /** 1 between rows of one label, and otherwise 0. */
  GROUP,
  /** sd(a) sd(b) correlation(a, b) between rows of the labels a and b. */
  COREGION,
  /** A nugget for each label. It belongs to the observations, and not to the field. */
  WHITE;

  /** Its name in a formula. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it is a function of distance / range. */
  public boolean isKernel() {
    return this != PERIODIC && !readsLabels();
  }

  /** Whether its column holds labels, and not numbers. */
  public boolean readsLabels() {
    return this == GROUP || hasValuesByLabel();
  }

  /** Whether it has values for each label, which also give its term's variance. */
  public boolean hasValuesByLabel() {
    return this == COREGION || this == WHITE;
  }

  /** The parameters that it may have. */
  List<ParameterKind> parameters() {
    return switch (this) {
      case MATERN ->
          List.of(VARIANCE, RANGE, SMOOTHNESS, ANISOTROPY_RATIO, ANISOTROPY_ANGLE, TIME_SCALE);
      case EXPONENTIAL, GAUSSIAN, WENDLAND, SPHERICAL, CUSTOM ->
          List.of(VARIANCE, RANGE, ANISOTROPY_RATIO, ANISOTROPY_ANGLE, TIME_SCALE);
      case PERIODIC -> List.of(VARIANCE, PERIOD, SCALE);
      case GROUP, WHITE -> List.of(VARIANCE);
      case COREGION -> List.of(SD, CORRELATION);
    };
  }

  /** The values that one of its parameters may take. */
  ParameterKind.Domain domain(ParameterKind parameter) {
    return this == WHITE ? ParameterKind.Domain.NOT_NEGATIVE : parameter.domain();
  }
}

package dev.tilechol.inputs.api;

import java.util.Locale;

/** What a number in a covariance means, and which values it may take. */
public enum ParameterKind {
  /** That of a term; for {@code white}, one for each label. */
  VARIANCE(Domain.POSITIVE),
  /** What distances are divided by: one for a factor, or one for each of its columns. */
  RANGE(Domain.POSITIVE),
  /** That of a Matérn factor. */
  SMOOTHNESS(Domain.POSITIVE),
  /** How many times longer the range is in one direction of a plane. */
  ANISOTROPY_RATIO(Domain.POSITIVE),
  /** That direction, in degrees counter-clockwise from the first axis. */
  ANISOTROPY_ANGLE(Domain.ANY),
  /** The distance that one unit of time counts as, in a factor that names no columns. */
  TIME_SCALE(Domain.NOT_NEGATIVE),
  /** That of a periodic factor. */
  PERIOD(Domain.POSITIVE),
  /** The smaller it is, the more detail there is within a period. */
  SCALE(Domain.POSITIVE),
  /** The standard deviation of each label of {@code coregion}. */
  SD(Domain.POSITIVE),
  /** That of each pair of labels of {@code coregion}: the lower triangle, by rows. */
  CORRELATION(Domain.CORRELATION),
  /** The variance that every observation has on top of the field's. */
  NUGGET(Domain.NOT_NEGATIVE);

  /** The values that a parameter may take, all of which are finite. */
  public enum Domain {
    /** Above zero. The variances of {@code white} may be zero too. */
    POSITIVE,
    /** Zero or more. */
    NOT_NEGATIVE,
    /** Any. */
    ANY,
    /** From -1 to 1, and together those of a factor make a positive semidefinite matrix. */
    CORRELATION
  }

  private final Domain domain;

  ParameterKind(Domain domain) {
    this.domain = domain;
  }

  /** The values that it may take. */
  public Domain domain() {
    return domain;
  }

  /** Its name in a formula, such as {@code anisotropy_ratio}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the value, or refuses it under the given name. */
  static double check(Domain domain, String name, double value) {
    boolean finite = Double.isFinite(value);
    String fault =
        switch (domain) {
          case POSITIVE -> finite && value > 0 ? null : "must be positive and finite";
          case NOT_NEGATIVE -> finite && value >= 0 ? null : "must be zero or more, and finite";
          case ANY -> finite ? null : "must be finite";
          case CORRELATION -> Math.abs(value) <= 1 ? null : "must lie from -1 to 1";
        };
    if (fault != null) {
      throw BadInputException.inParameter(name, fault + ", not " + value);
    }
    // Adding zero turns -0.0 into 0.0.
    return value + 0.0;
  }
}

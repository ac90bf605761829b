package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.instrumentation.text.Figures;
import java.util.OptionalDouble;

/**
 * What a fit found for one parameter.
 *
 * @param parameter its name, and the estimate as its value
 * @param standardError from the likelihood's average information. There is none at a bound, for a
 *     parameter that the data do not determine, or if the fit did not converge
 * @param atBound whether it lies at an end of its range, as a zero nugget does
 */
public record ParameterEstimate(
    CovarianceParameter parameter, OptionalDouble standardError, boolean atBound) {

  String ofBound() {
    String name = parameter.name();
    boolean inFormula = name.contains(".");
    return (inFormula ? name : "the " + name.replace('_', ' '))
        + " is at an end of its range, "
        + Figures.number(parameter.value(), 6)
        + ": "
        + switch (parameter.kind()) {
          case VARIANCE, SD ->
              inFormula
                  ? "the likelihood is greatest without it"
                  : "the data show no spatial correlation beside the noise";
          case RANGE -> "the data cannot tell it. They are uncorrelated, or follow a trend";
          case SMOOTHNESS -> "consider fixing it, or the gaussian kernel";
          case NUGGET -> "the likelihood is greatest with none";
          case ANISOTROPY_RATIO, ANISOTROPY_ANGLE -> "the field barely varies in one direction";
          case TIME_SCALE -> "the field is constant in time, or new at each time";
          case PERIOD -> "the data show no period";
          case SCALE -> "the cycle is a plain sine wave, or has no smooth shape";
          case CORRELATION -> "in this term, one variable follows from the others";
        };
  }
}

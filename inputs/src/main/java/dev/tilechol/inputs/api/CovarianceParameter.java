package dev.tilechol.inputs.api;

/**
 * One number of a covariance.
 *
 * @param name as results show it: {@code 2.range} in the second term; {@code 1.2.range} in the
 *     second factor, if another factor of the term has a range too; {@code 1.sd.zinc} in a list
 * @param term its index in {@link Covariance#terms}, from 0; -1 for the nugget
 * @param factor its index in that term's factors, from 0; -1 for the nugget
 * @param index its index in {@link CovarianceFactor#values(ParameterKind)}
 * @param value NaN if it is left out
 */
public record CovarianceParameter(
    String name, ParameterKind kind, int term, int factor, int index, double value) {

  /** Whether a name means this parameter: its own, or a wider one such as {@code range}. */
  public boolean isNamed(String given) {
    String key = kind.key();
    String inTerm = (term + 1) + ".";
    return given.equals(name)
        || given.equals(key)
        || (term >= 0
            && (given.equals(inTerm + key) || given.equals(inTerm + (factor + 1) + "." + key)));
  }
}

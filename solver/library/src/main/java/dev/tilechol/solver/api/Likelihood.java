package dev.tilechol.solver.api;

import java.util.OptionalDouble;

/**
 * The Gaussian log-likelihood of n observations with covariance matrix A and trend columns X.
 *
 * @param value -(n log 2π + logDeterminant + quadraticForm) / 2, less Σ log z if the logarithms of
 *     the values z are modelled
 * @param restricted the REML criterion, value + (p log 2π - log det XᵀA⁻¹X) / 2 for p columns;
 *     empty when the mean is known
 * @param logDeterminant log det A
 * @param quadraticForm rᵀA⁻¹r, where r is what the trend leaves of the observations
 * @param error how far {@code value} may lie from the dense answer: an estimate that errs high
 */
public record Likelihood(
    double value,
    OptionalDouble restricted,
    double logDeterminant,
    double quadraticForm,
    double error) {}

package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Mean;

/**
 * All that a command needs to know beside the data.
 *
 * @param finished false for the best so far of a fit that did not end
 */
public record Model(Covariance covariance, Mean mean, ColumnChoice columns, boolean finished) {}

package dev.tilechol.solver.cli.algebra;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.cli.data.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * A matrix to factor.
 *
 * @param data the table that it comes from, whose incomplete rows the matrix lacks
 */
record Problem(SymmetricMatrix matrix, @Nullable Dataset data) {}

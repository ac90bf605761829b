package dev.tilechol.cli.algebra;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.inputs.api.SymmetricMatrix;
import org.jspecify.annotations.Nullable;

/**
 * A matrix to factor.
 *
 * @param data the table that it comes from, whose incomplete rows the matrix lacks
 */
record MatrixInput(SymmetricMatrix matrix, @Nullable Dataset data) {}

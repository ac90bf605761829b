package dev.tilechol.tlr.tile;

/** A tile, and an estimate of the Frobenius norm that was dropped in making it. */
public record Approximation(Tile tile, double dropped) {}

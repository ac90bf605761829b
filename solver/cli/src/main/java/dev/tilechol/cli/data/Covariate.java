package dev.tilechol.cli.data;

/** A column of the trend, with one entry for each complete row. */
@SuppressWarnings("ArrayRecordComponent") // Carriers of arrays, which nothing compares.
public sealed interface Covariate {
  /** The name of the column. */
  String name();

  /** A column of numbers. */
  record Numbers(String name, double[] values) implements Covariate {}

  /** A column of text, in which each different label is a category. */
  record Categories(String name, String[] labels) implements Covariate {}
}

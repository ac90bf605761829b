package dev.tilechol.inputs.table;

/** Which comes first in dates such as 03/04/2020. */
public enum DateOrder {
  DAY_FIRST,
  MONTH_FIRST,
  /** There are such dates, and none shows its order. */
  OPEN,
  /** There are no such dates. */
  NONE;

  /** Whether an order is known. */
  public boolean isSettled() {
    return this == DAY_FIRST || this == MONTH_FIRST;
  }
}

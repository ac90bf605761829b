package dev.tilechol.comm.collective;

/** The numbers by which messages name the collective that they belong to. */
final class Operation {
  static final int PAIR = 0;
  static final int BARRIER = 1;
  static final int BROADCAST_BYTES = 2;
  static final int BROADCAST_DOUBLES = 3;
  static final int SUM = 4;
  static final int GATHER = 5;
  static final int EXCHANGE = 6;

  private Operation() {}
}

package dev.tilechol.comm.mailbox;

/** The numbers by which messages name the collective that they belong to. */
public final class OperationCode {
  public static final int PAIR = 0;
  public static final int BARRIER = 1;
  public static final int BROADCAST_BYTES = 2;
  public static final int BROADCAST_DOUBLES = 3;
  public static final int SUM = 4;
  public static final int GATHER = 5;
  public static final int EXCHANGE = 6;

  private OperationCode() {}
}

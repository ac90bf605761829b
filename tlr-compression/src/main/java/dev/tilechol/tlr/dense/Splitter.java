package dev.tilechol.tlr.dense;

/** Runs independent parts of one operation, in any order, perhaps side by side. */
public interface Splitter {
  /** Into how many parts, from 1 to {@code most}, to cut an operation of so many flops. */
  int partsFor(long flops, int most);

  /** Returns when all parts are done. The flops are those of all parts together. */
  void run(int parts, long flops, Part part);

  /** One part. The workspace is that of whoever runs it. */
  @FunctionalInterface
  interface Part {
    void run(int index, Workspace work);
  }
}

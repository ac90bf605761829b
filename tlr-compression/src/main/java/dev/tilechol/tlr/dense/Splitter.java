package dev.tilechol.tlr.dense;

/** Runs independent parts of one operation, in any order, perhaps side by side. */
@FunctionalInterface
public interface Splitter {
  /** Returns when all parts are done. {@code own} is the caller's workspace. */
  void run(int parts, Part part, Workspace own);

  /** One part. The workspace is that of whoever runs it. */
  @FunctionalInterface
  interface Part {
    void run(int index, Workspace work);
  }
}

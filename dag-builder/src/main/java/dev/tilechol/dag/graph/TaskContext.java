package dev.tilechol.dag.graph;

/** What a running task may ask of the runtime. Valid until its body returns. */
public interface TaskContext<T> {
  /** The value on the edge from {@code producer}. */
  <V> V input(T producer, Flow<V> flow);

  /** Sets this task's value of a flow. It is dropped if no edge carries it. */
  <V> void output(Flow<V> flow, V value);

  /**
   * Gives the next piece of an unfinished value, which other ranks may then fetch. The value must
   * come to start with these very pieces, and they must not change.
   *
   * @param producer this task, or one of this rank that waits for it
   * @param valueBytes about the most that the whole value will come to
   */
  void outputEarly(T producer, Flow<?> flow, Object piece, long valueBytes);

  /** The index of the worker that runs the body, from 0, for per-worker scratch space. */
  int worker();

  /**
   * Into how many parts, from 1 to {@code most}, to cut a step of so many flops that can be cut
   * anywhere. The answer depends on the workers and their load, so it must not affect the result.
   */
  int partsFor(long flops, int most);

  /**
   * Runs parts 0 to {@code parts - 1} and returns when all are done. The step is allotted workers
   * by its flops. Those with nothing more urgent take some parts; the calling worker takes the
   * rest, and no other task meanwhile. Parts do not split again.
   */
  void split(int parts, long flops, Part part);

  /** Splits a step that is worth a worker for each part. */
  default void split(int parts, Part part) {
    split(parts, Long.MAX_VALUE, part);
  }

  /** Adds to this task's count of floating-point operations. Safe to call from parts. */
  void addFlops(long flops);

  /** One piece of a moldable task. */
  @FunctionalInterface
  interface Part {
    void run(int index, int worker);
  }
}

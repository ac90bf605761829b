package dev.tilechol.benchmarks.delivery;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.PieceCodec;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.graph.TaskGraph;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Nothing but multicasts: the ranks take turns, and each starts when all have the last value. */
record Rounds(int ranks, int rounds) implements TaskGraph<Rounds.Task> {
  sealed interface Task {}

  record Send(int round) implements Task {}

  record Read(int round, int rank) implements Task {}

  private static final List<byte[]> CONTENTS = Collections.nCopies(8, new byte[64 << 10]);
  private static final Codec<byte[]> BYTES =
      Codec.of(piece -> piece.length, (piece, out) -> out.put(piece), Rounds::remainder);
  private static final Flow<List<byte[]>> VALUE =
      new Flow<>("value", new PieceCodec<List<byte[]>, byte[]>(BYTES, all -> all, all -> all));

  private static byte[] remainder(ByteBuffer in) {
    byte[] piece = new byte[in.remaining()];
    in.get(piece);
    return piece;
  }

  static void run(Task task, TaskContext<Task> context) {
    if (task instanceof Send) {
      context.output(VALUE, CONTENTS);
    }
  }

  @Override
  public void tasks(Consumer<Task> each) {
    for (int round = 0; round < rounds; round++) {
      each.accept(new Send(round));
      readers(round, VALUE, (reader, _) -> each.accept(reader));
    }
  }

  @Override
  public void inputs(Task task, Edges<Task> from) {
    switch (task) {
      case Send(int round) -> readers(round - 1, Flow.ORDER, from);
      case Read(int round, _) -> from.add(new Send(round), VALUE);
    }
  }

  @Override
  public void outputs(Task task, Edges<Task> to) {
    switch (task) {
      case Send(int round) -> readers(round, VALUE, to);
      case Read(int round, _) when round + 1 < rounds -> to.add(new Send(round + 1), Flow.ORDER);
      case Read _ -> {}
    }
  }

  private void readers(int round, Flow<?> flow, Edges<Task> edges) {
    for (int rank = 0; round >= 0 && rank < ranks; rank++) {
      edges.add(new Read(round, rank), flow);
    }
  }

  @Override
  public int owner(Task task) {
    return switch (task) {
      case Send(int round) -> round % ranks;
      case Read(_, int rank) -> rank;
    };
  }

  @Override
  public long priority(Task task) {
    return 0;
  }

  @Override
  public Class<Task> taskType() {
    return Task.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(VALUE);
  }
}

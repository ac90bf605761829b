package dev.tilechol.solver.ranks;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.graph.TaskGraph;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A sequence of supersteps as a task graph. A rank waits only for those that send to it. */
final class SuperstepGraph implements TaskGraph<SuperstepGraph.Task> {
  sealed interface Task {
    /** Receives the messages of the superstep before, and does this one's work, if there is one. */
    record Work(int step, int processRank) implements Task {}

    record Send(int step, int from, int to) implements Task {}
  }

  private static final Flow<byte[][]> MESSAGES =
      new Flow<>(
          "messages",
          Codec.of(SuperstepGraph::byteSize, SuperstepGraph::write, SuperstepGraph::read));

  private final List<Superstep> steps;
  private final int ranks;

  /** What this rank has yet to hand on, by superstep and destination. */
  private final Map<Task, Queue<byte[]>> posted = new ConcurrentHashMap<>();

  SuperstepGraph(List<Superstep> steps, int ranks) {
    this.steps = steps;
    this.ranks = ranks;
  }

  @Override
  public void tasks(Consumer<Task> each) {
    for (int step = 0; step <= steps.size(); step++) {
      for (int from = 0; from < ranks; from++) {
        each.accept(new Task.Work(step, from));
        for (int to : destinations(step, from)) {
          each.accept(new Task.Send(step, from, to));
        }
      }
    }
  }

  @Override
  public void inputs(Task task, Edges<Task> from) {
    switch (task) {
      case Task.Work(int step, int _) when step == 0 -> {}
      case Task.Work(int step, int to) -> {
        from.add(new Task.Work(step - 1, to), Flow.ORDER);
        for (int sender = 0; sender < ranks; sender++) {
          if (Arrays.binarySearch(destinations(step - 1, sender), to) >= 0) {
            from.add(new Task.Send(step - 1, sender, to), MESSAGES);
          }
        }
      }
      case Task.Send(int step, int sender, int _) ->
          from.add(new Task.Work(step, sender), Flow.ORDER);
    }
  }

  @Override
  public void outputs(Task task, Edges<Task> to) {
    switch (task) {
      case Task.Work(int step, int _) when step == steps.size() -> {}
      case Task.Work(int step, int from) -> {
        to.add(new Task.Work(step + 1, from), Flow.ORDER);
        for (int destination : destinations(step, from)) {
          to.add(new Task.Send(step, from, destination), Flow.ORDER);
        }
      }
      case Task.Send(int step, int _, int destination) ->
          to.add(new Task.Work(step + 1, destination), MESSAGES);
    }
  }

  /** The body of a task. */
  void run(Task task, TaskContext<Task> context, Workspaces workspaces) {
    switch (task) {
      case Task.Work(int step, int from) -> {
        inputs(
            task,
            (producer, flow) -> {
              if (producer instanceof Task.Send) {
                Arrays.stream(context.input(producer, MESSAGES))
                    .forEach(steps.get(step - 1).receiver());
              }
            });
        if (step < steps.size()) {
          workspaces.run(
              context,
              work ->
                  steps.get(step).body().run((to, message) -> post(step, from, to, message), work));
        }
      }
      case Task.Send _ -> {
        Queue<byte[]> messages = posted.remove(task);
        context.output(
            MESSAGES, messages == null ? new byte[0][] : messages.toArray(byte[][]::new));
      }
    }
  }

  private void post(int step, int from, int[] destinations, Supplier<byte[]> message) {
    byte[] bytes = null;
    for (int to : destinations) {
      if (to != from) {
        bytes = bytes == null ? message.get() : bytes;
        posted
            .computeIfAbsent(new Task.Send(step, from, to), _ -> new ConcurrentLinkedQueue<>())
            .add(bytes);
      }
    }
  }

  private int[] destinations(int step, int from) {
    return step == steps.size() ? new int[0] : steps.get(step).destinations()[from];
  }

  @Override
  public Class<Task> taskType() {
    return Task.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(MESSAGES);
  }

  @Override
  public int owner(Task task) {
    return switch (task) {
      case Task.Work work -> work.processRank();
      case Task.Send send -> send.from();
    };
  }

  @Override
  public long priority(Task task) {
    return task instanceof Task.Send ? 1 : 0;
  }

  private static long byteSize(byte[][] messages) {
    return Integer.BYTES
        + Arrays.stream(messages).mapToLong(message -> Integer.BYTES + message.length).sum();
  }

  private static void write(byte[][] messages, ByteBuffer out) {
    out.putInt(messages.length);
    for (byte[] message : messages) {
      out.putInt(message.length).put(message);
    }
  }

  private static byte[][] read(ByteBuffer in) {
    byte[][] messages = new byte[in.getInt()][];
    for (int i = 0; i < messages.length; i++) {
      messages[i] = new byte[in.getInt()];
      in.get(messages[i]);
    }
    return messages;
  }
}

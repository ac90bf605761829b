package dev.tilechol.instrumentation.trace;

import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The exact critical path of a traced run: the chain of tasks whose durations have the greatest
 * sum.
 *
 * @param links the chain's tasks, first to last
 */
public record CriticalChain(long nanos, List<Link> links) {
  /** A task, and the rank that ran it. */
  public record Link(int processRank, Log.Task task) {}

  private static final class Node {
    final Link link;
    int producersSeen;
    boolean entered;
    boolean done;
    long nanos;
    @Nullable Node before;

    Node(Link link) {
      this.link = link;
    }
  }

  /** Finds the chain from the tasks' edges alone, with no trust in the order of their times. */
  public static CriticalChain of(RecordedRun run) {
    Node last = null;
    for (Node node : measured(run).values()) {
      if (last == null || node.nanos > last.nanos) {
        last = node;
      }
    }
    List<Link> links = new ArrayList<>();
    for (Node node = last; node != null; node = node.before) {
      links.add(node.link);
    }
    return new CriticalChain(last == null ? 0 : last.nanos, List.copyOf(links.reversed()));
  }

  /** Throws {@link IllegalArgumentException} unless the tasks form a whole graph with no cycle. */
  static void check(RecordedRun run) {
    measured(run);
  }

  private static Map<Long, Node> measured(RecordedRun run) {
    Map<Long, Node> nodes = new HashMap<>();
    for (Recording recording : run.recordings()) {
      for (Log.Task task : recording.log().tasks()) {
        var link = new Link(recording.shape().processRank(), task);
        if (nodes.put(task.id(), new Node(link)) != null) {
          throw new IllegalArgumentException("two tasks have the id " + task.id());
        }
      }
    }
    for (Node node : nodes.values()) {
      if (!node.done) {
        measure(node, nodes);
      }
    }
    return nodes;
  }

  /** Depth first, on a stack of its own, since a chain may be as long as the run. */
  private static void measure(Node root, Map<Long, Node> nodes) {
    Deque<Node> stack = new ArrayDeque<>(List.of(root));
    while (!stack.isEmpty()) {
      Node node = stack.getLast();
      Log.Task task = node.link.task();
      node.entered = true;
      if (node.producersSeen == task.producers().length) {
        node.nanos += task.endNanos() - task.startNanos();
        node.done = true;
        stack.removeLast();
        continue;
      }
      Node producer = nodes.get(task.producers()[node.producersSeen]);
      if (producer == null) {
        throw new IllegalArgumentException("task " + task.id() + " follows one that is missing");
      } else if (producer.done) {
        node.producersSeen++;
        if (node.before == null || producer.nanos > node.nanos) {
          node.nanos = producer.nanos;
          node.before = producer;
        }
      } else if (producer.entered) {
        throw new IllegalArgumentException("task " + task.id() + " follows itself");
      } else {
        stack.addLast(producer);
      }
    }
  }
}

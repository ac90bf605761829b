package dev.tilechol.dag.graph;

import java.util.ArrayList;
import java.util.List;

/** A graph's flows by number. {@link Flow#ORDER} is one of them, whether listed or not. */
public final class Flows {
  /** The number of {@link Flow#ORDER}. */
  public static final int ORDER = 0;

  private final List<Flow<?>> flows = new ArrayList<>();

  public Flows(TaskGraph<?> graph) {
    flows.add(Flow.ORDER);
    for (Flow<?> flow : graph.flows()) {
      int namesake = find(flow);
      if (namesake < 0) {
        flows.add(flow);
      } else if (!flows.get(namesake).equals(flow)) {
        throw new IllegalArgumentException("two flows are named " + flow.name());
      }
    }
  }

  public int count() {
    return flows.size();
  }

  public Flow<?> get(int number) {
    return flows.get(number);
  }

  /**
   * The flow's number.
   *
   * @throws IllegalArgumentException if the graph does not list it
   */
  public int numberOf(Flow<?> flow) {
    int number = find(flow);
    if (number < 0) {
      throw new IllegalArgumentException("the graph does not list the flow " + flow.name());
    }
    return number;
  }

  boolean contains(Flow<?> flow) {
    return flows.contains(flow);
  }

  private int find(Flow<?> flow) {
    for (int number = 0; number < flows.size(); number++) {
      if (flows.get(number).name().equals(flow.name())) {
        return number;
      }
    }
    return -1;
  }
}

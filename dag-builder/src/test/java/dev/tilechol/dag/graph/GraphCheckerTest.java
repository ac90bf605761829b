package dev.tilechol.dag.graph;

import static dev.tilechol.dag.testing.ListedGraph.DATA;
import static dev.tilechol.dag.testing.ListedGraph.MORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import org.junit.jupiter.api.Test;

class GraphCheckerTest {
  private final ListedGraph graph = new ListedGraph();
  private final Node a = graph.add(0, 0);
  private final Node b = graph.add(1, 0, a);

  sealed interface Task {
    record Start() implements Task {}

    record Step(int m, int k) implements Task {}
  }

  record Wide(long index) {}

  @Test
  void acceptsEdgesThatAgree() {
    graph.link(a, Flow.ORDER, b);
    assertThatNoException().isThrownBy(() -> GraphChecker.check(graph, 2));
  }

  @Test
  void findsAnOwnerOutOfRange() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GraphChecker.check(graph, 1))
        .withMessage("Node[id=1] has the owner 1 of 1");
  }

  @Test
  void findsAWrongCountOfInputs() {
    var miscounted =
        new ListedGraph() {
          @Override
          public int inputCount(Node task) {
            return 0;
          }
        };
    miscounted.add(0, 0, miscounted.add(0, 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GraphChecker.check(miscounted, 1))
        .withMessage("Node[id=1] miscounts its inputs");
  }

  @Test
  void findsAnOutputThatNobodyAwaits() {
    graph.output(a, MORE, b);
    assertFault("Node[id=0] -more-> Node[id=1] is an output, but not an input");
  }

  @Test
  void findsAnInputThatNobodySends() {
    graph.input(a, MORE, b);
    assertFault("Node[id=0] -more-> Node[id=1] is an input, but not an output");
  }

  @Test
  void findsAnEdgeStatedTwice() {
    graph.link(a, DATA, b);
    assertFault("Node[id=0] -data-> Node[id=1] is stated twice");
  }

  @Test
  void findsAnEdgeToNoTask() {
    graph.output(a, DATA, new Node(7));
    assertFault("Node[id=0] -data-> Node[id=7] ends at a task that is not listed");
  }

  @Test
  void findsAFlowThatIsNotListed() {
    graph.link(a, new Flow<>("stray", DATA.pieces()), b);
    assertFault("Node[id=0] -stray-> Node[id=1] carries a flow that is not listed");
  }

  @Test
  void findsTwoFlowsOfOneName() {
    graph.list(new Flow<>("data", Flow.ORDER.pieces()));
    assertFault("two flows are named data");
  }

  @Test
  void namesATaskOnTheCycleAndNotOneAfterIt() {
    Node loop = graph.add(0, 0);
    graph.link(loop, DATA, a);
    graph.link(loop, DATA, loop);
    assertFault("Node[id=2] lies on a cycle");
  }

  @Test
  void tasksBecomeNumbersAndComeBack() {
    TaskClasses<Task> classes = TaskClasses.of(Task.class);
    var step = new Task.Step(70_000, -1);
    assertThat(classes.names()).containsExactly("start", "step");
    assertThat(classes.indices(step)).containsExactly(70_000, -1);
    assertThat(classes.task(classes.classOf(step), classes.indices(step))).isEqualTo(step);
    assertThatIllegalArgumentException().isThrownBy(() -> classes.task(1, new int[1]));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TaskClasses.of(Wide.class))
        .withMessageEndingWith("index is not an int");
  }

  private void assertFault(String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GraphChecker.check(graph, 2))
        .withMessage(message);
  }
}

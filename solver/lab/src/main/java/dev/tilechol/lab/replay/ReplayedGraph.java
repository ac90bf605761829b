package dev.tilechol.lab.replay;

import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.PieceModel;
import java.util.List;
import java.util.function.Function;

/** The tasks of a traced factorization, laid out over some ranks. */
sealed interface ReplayedGraph<T> permits FlatReplay, NestedReplay {
  TaskGraph<T> graph();

  int ranks();

  PieceModel<T> pieces(Function<T, TaskCost> costs);

  /** The layout, in words. */
  List<String> settings();

  /** The same tasks in another layout. Refuses changes that would make other tasks. */
  ReplayedGraph<T> with(SetupChanges changes);
}

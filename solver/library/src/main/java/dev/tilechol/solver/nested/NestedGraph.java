package dev.tilechol.solver.nested;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.solver.nested.NestedTask.Eliminate;
import dev.tilechol.solver.nested.NestedTask.Merge;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The nested factorization as a task graph. It is left-looking: no value changes once it is made.
 */
public final class NestedGraph implements TaskGraph<NestedTask> {
  /** Where a trace's metadata hold what {@link #traced} needs. */
  public static final String TRACE_KEY = "near_tiles";

  static final Flow<MergedTile> MERGED =
      new Flow<>(
          "merged", Codec.of(MergedTile::contentBytes, MergedTile::writeContent, MergedTile::read));
  static final Flow<EliminatedTile> ELIMINATED =
      new Flow<>(
          "eliminated",
          Codec.of(EliminatedTile::byteSize, EliminatedTile::write, EliminatedTile::read));

  private final List<TreeLevel> levels;
  private final TileOwners owners;

  /** By the level of the children. */
  private final List<MergeEdges> merges = new ArrayList<>();

  NestedGraph(NestedPlan plan) {
    this(plan.levels(), plan.owners());
  }

  private NestedGraph(List<TreeLevel> levels, TileOwners owners) {
    this.levels = levels;
    this.owners = owners;
    for (int l = 0; l < levels.size(); l++) {
      merges.add(new MergeEdges(levels.get(l), l + 1 < levels.size() ? levels.get(l + 1) : null));
    }
  }

  /**
   * The graph of a traced run.
   *
   * @throws IllegalArgumentException if the text describes none
   */
  public static NestedGraph traced(String nearTiles, int ranks) {
    List<TreeLevel> levels = TreeLevel.of(NearLists.parse(nearTiles));
    return new NestedGraph(levels, TileOwners.of(levels, ranks));
  }

  /** The same tasks on another number of ranks. */
  public NestedGraph on(int ranks) {
    return new NestedGraph(levels, TileOwners.of(levels, ranks));
  }

  @Override
  public void tasks(Consumer<NestedTask> each) {
    for (int l = 0; l < levels.size(); l++) {
      for (int t = 0; t < levels.get(l).tiles(); t++) {
        each.accept(new Merge(l, t));
        each.accept(new Eliminate(l, t));
      }
    }
  }

  @Override
  public void inputs(NestedTask task, Edges<NestedTask> from) {
    switch (task) {
      case Merge(int l, int _) when l == 0 -> {}
      case Merge(int l, int p) -> {
        for (int s : merges.get(l - 1).inputs(p)) {
          from.add(new Eliminate(l - 1, s), ELIMINATED);
        }
      }
      case Eliminate(int l, int t) -> {
        TreeLevel level = levels.get(l);
        for (int s : level.linked(t)) {
          if (level.colour(s) < level.colour(t)) {
            from.add(new Eliminate(l, s), ELIMINATED);
          } else {
            from.add(new Merge(l, s), MERGED);
          }
        }
      }
    }
  }

  @Override
  public void outputs(NestedTask task, Edges<NestedTask> to) {
    TreeLevel level = levels.get(task.level());
    switch (task) {
      case Merge(int l, int t) -> {
        for (int s : level.linked(t)) {
          if (level.colour(s) <= level.colour(t)) {
            to.add(new Eliminate(l, s), MERGED);
          }
        }
      }
      case Eliminate(int l, int t) -> {
        for (int s : level.linked(t)) {
          if (level.colour(s) > level.colour(t)) {
            to.add(new Eliminate(l, s), ELIMINATED);
          }
        }
        for (int p : merges.get(l).consumers(t)) {
          to.add(new Merge(l + 1, p), ELIMINATED);
        }
      }
    }
  }

  @Override
  public int inputCount(NestedTask task) {
    return switch (task) {
      case Merge(int l, int _) when l == 0 -> 0;
      case Merge(int l, int p) -> merges.get(l - 1).inputs(p).length;
      case Eliminate(int l, int t) -> levels.get(l).linked(t).length;
    };
  }

  /** Whatever is furthest along goes first, so that only a narrow front holds blocks. */
  @Override
  public long priority(NestedTask task) {
    long step = task instanceof Eliminate ? 1 + levels.get(task.level()).colour(task.tile()) : 0;
    return ((long) task.level() << 48) + (step << 32) - task.tile();
  }

  @Override
  public int owner(NestedTask task) {
    return owners.of(levels.get(task.level()).node(task.tile()));
  }

  @Override
  public double weight(NestedTask task) {
    return levels.get(task.level()).work(task.tile())
        * (task instanceof Eliminate ? 3 : task.level() > 0 ? 1 : 0.1);
  }

  @Override
  public int levels() {
    return levels.size();
  }

  @Override
  public int level(NestedTask task) {
    return task.level();
  }

  /** The wavefront takes the tiles of all levels in the order of the tree. */
  @Override
  public double stage(NestedTask task) {
    return (task.tile() + 1.0) / levels.get(task.level()).tiles();
  }

  @Override
  public Class<NestedTask> taskType() {
    return NestedTask.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(MERGED, ELIMINATED);
  }
}

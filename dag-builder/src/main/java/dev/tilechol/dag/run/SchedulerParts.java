package dev.tilechol.dag.run;

import dev.tilechol.dag.earlybird.EarlyBird;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.learning.LearnedTrees;
import dev.tilechol.dag.moldable.OpenSplits;
import dev.tilechol.dag.remote.FixedTrees;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.remote.Publisher;
import dev.tilechol.dag.remote.TreeChooser;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.dag.schedule.Scheduler;
import dev.tilechol.dag.schedule.SchedulerSettings;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.time.Clock;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One rank's scheduler for one run, with the optional methods plugged into it.
 *
 * @param earlyBird null if no value leaves before it is finished
 */
public record SchedulerParts<T>(
    Scheduler<T> scheduler, OpenSplits<T> splits, @Nullable EarlyBird<T> earlyBird) {
  /**
   * Starts a run.
   *
   * @param sharesWindow whether a rank reads this one's shared window
   */
  public static <T> SchedulerParts<T> of(
      TaskGraph<T> graph,
      RuntimeOptions options,
      int rank,
      int ranks,
      IntPredicate sharesWindow,
      Clock clock,
      RecorderOptions recording) {
    Methods methods = options.methods();
    boolean prioritized = !options.perturbation().ignoresPriorities();
    var settings =
        new SchedulerSettings(
            rank, ranks, options.workers(), options.budgetBytes(), prioritized, options::networkAt);
    TreeChooser trees =
        methods.onlineTrees() && options.multicast() == MulticastTree.AUTO
            ? new LearnedTrees(rank, ranks, sharesWindow)
            : new FixedTrees(options.multicast(), sharesWindow);
    var sender = new ValueSender<T>(ranks, trees, clock);
    EarlyBird<T> earlyBird =
        methods.earlyBird() && ranks > 1 ? new EarlyBird<>(graph, settings, sender, clock) : null;
    Publisher<T> publisher = earlyBird == null ? sender : earlyBird;
    var scheduler = new Scheduler<>(graph, settings, sender, publisher, clock, recording);
    int mostWorkers = methods.moldable() ? options.workers() : 1;
    return new SchedulerParts<>(
        scheduler, new OpenSplits<>(scheduler, options.speedUps(), mostWorkers), earlyBird);
  }
}

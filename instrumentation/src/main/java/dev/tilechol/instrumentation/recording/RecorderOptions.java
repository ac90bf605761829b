package dev.tilechol.instrumentation.recording;

import dev.tilechol.instrumentation.api.Progress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a recorder does beyond its always-on counts.
 *
 * @param trace whether to log each task and transfer, in memory that grows with the run
 * @param cores this rank's share of its host's cores: 0.5 when four ranks share two
 * @param progress called from a worker a few times a second, never from two at once
 */
public record RecorderOptions(
    boolean trace, double cores, JvmMeter jvm, @Nullable Consumer<Progress> progress) {
  /** Counts only, on a machine with cores to spare and a JVM that never pauses. */
  public static final RecorderOptions PLAIN =
      new RecorderOptions(false, Integer.MAX_VALUE, JvmMeter.NONE, null);
}

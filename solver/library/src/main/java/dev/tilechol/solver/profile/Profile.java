package dev.tilechol.solver.profile;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.schedule.SpeedUps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Choices that were measured on a machine. Only the tile size changes any bit of a result.
 *
 * @param hardware where it was measured, if that is known
 * @param tileScale what the default tile size of a covariance is multiplied by
 * @param transport the one that the cost and the tuning hold for, or {@code AUTO} for any
 */
public record Profile(
    @Nullable Hardware hardware,
    double tileScale,
    SpeedUps speedUps,
    TransportKind transport,
    CostModel cost,
    Tuning tuning) {
  /** What a run does without a profile. */
  public static final Profile DEFAULT =
      new Profile(
          null, 1, SpeedUps.UNMEASURED, TransportKind.AUTO, CostModel.DEFAULT, Tuning.DEFAULT);

  private static final double GREATEST_SCALE = 4;
  private static final int SCALED_FROM_ROWS = 4096;
  private static final int LEAST_TILE = 128;
  private static final int GREATEST_TILE = 8192;
  private static final int LEAST_TILES = 4;
  private static final int TILE_STEP = 32;

  public Profile {
    if (!(tileScale >= 1 / GREATEST_SCALE && tileScale <= GREATEST_SCALE)) {
      throw new IllegalArgumentException(
          "the scale of the tiles must be from 0.25 to 4, not " + tileScale);
    }
  }

  public Profile withTileScale(double scale) {
    return new Profile(hardware, scale, speedUps, transport, cost, tuning);
  }

  /**
   * The tile size for a compressed covariance of n rows, in place of the default one, which already
   * follows n and the covariance. The scale was measured on one rank; several need their tile rows
   * to stay busy, so their tiles never grow.
   */
  public int tileSize(int usual, int n, int ranks) {
    if (tileScale == 1 || n < SCALED_FROM_ROWS) {
      return usual;
    }
    int most = ranks > 1 ? usual : Math.max(usual, Math.min(GREATEST_TILE, n / LEAST_TILES));
    int scaled = TILE_STEP * (int) Math.ceil(usual * tileScale / TILE_STEP);
    return Math.clamp(scaled, Math.min(usual, LEAST_TILE), most);
  }

  /** This profile for a job: over another transport, its network's figures give way to defaults. */
  public Profile over(TransportKind used) {
    return holdsFor(used)
        ? this
        : new Profile(
            hardware, tileScale, speedUps, TransportKind.AUTO, DEFAULT.cost, DEFAULT.tuning);
  }

  /** Opens a job with this profile's tuning, but for the methods, which the options switch. */
  public Job open(JobOptions options) {
    Job job = Job.open(options);
    Tuning tuned = over(job.transport()).tuning;
    for (Endpoint endpoint : job.endpoints()) {
      Tuning opened = endpoint.tuning();
      endpoint.tune(tuned.withMethods(opened.arrivalAware(), opened.sharedWindow()));
    }
    return job;
  }

  /** What the user should know before this profile is used in this process, on such a job. */
  public List<String> warnings(TransportKind used, int ranks) {
    List<String> warnings = new ArrayList<>();
    if (hardware != null && !hardware.isLike(Hardware.current())) {
      warnings.add(
          "the profile is of another kind of machine (%s) than this one (%s), so it may slow the run. Tune here, or leave it out."
              .formatted(hardware.text(), Hardware.current().text()));
    }
    if (ranks > 1 && !holdsFor(used)) {
      warnings.add(
          "the profile's network was measured over %s and this run uses %s, so only its tile size and speed-ups are used."
              .formatted(transport.label(), used.label()));
    }
    return warnings;
  }

  private boolean holdsFor(TransportKind used) {
    return transport == TransportKind.AUTO || transport == used;
  }
}

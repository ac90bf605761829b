package dev.tilechol.solver.profile;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.dag.schedule.SpeedUps.Curve;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.json.JsonFormat;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A profile as JSON. A setting that the file leaves out keeps its default.
 *
 * @param speedUps by a task's flops, its speed-up on 1, 2, ... workers
 */
public record ProfileFile(
    Optional<Hardware> machine,
    Optional<Double> tileScale,
    Optional<Map<String, List<Double>>> speedUps,
    Optional<TransportKind> transport,
    Optional<CostEntry> cost,
    Optional<Integer> maxBufferedBytes,
    Optional<Integer> maxCombinedBytes,
    Optional<SumsEntry> sums) {
  private static final JsonFormat FORMAT = new JsonFormat("profile", 1, "tilechol tune");

  public static void write(Profile profile, OutputFile file) {
    Map<String, List<Double>> curves = new LinkedHashMap<>();
    for (Curve curve : profile.speedUps().curves()) {
      curves.put(String.valueOf(curve.flops()), curve.byWorkers());
    }
    Tuning tuning = profile.tuning();
    FORMAT.write(
        file,
        new ProfileFile(
            Optional.ofNullable(profile.hardware()),
            Optional.of(profile.tileScale()),
            Optional.of(curves),
            Optional.of(profile.transport()),
            Optional.of(CostEntry.of(profile.cost())),
            Optional.of(tuning.maxBufferedBytes()),
            Optional.of(tuning.maxCombinedBytes()),
            Optional.of(SumsEntry.of(tuning.sums()))));
  }

  /** Reads a profile, or refuses the file by name. */
  public static Profile read(Source source) {
    return FORMAT.read(source, ProfileFile.class, ProfileFile::profile);
  }

  private Profile profile() {
    return new Profile(
        machine.orElse(null),
        tileScale.orElse(1.0),
        new SpeedUps(
            speedUps.orElse(Map.of()).entrySet().stream()
                .map(ProfileFile::curve)
                .sorted(Comparator.comparingLong(Curve::flops))
                .toList()),
        transport.orElse(TransportKind.AUTO),
        cost.map(CostEntry::model).orElse(CostModel.DEFAULT),
        tuning());
  }

  private static Curve curve(Map.Entry<String, List<Double>> entry) {
    if (!entry.getKey().matches("\\d{1,18}")) {
      throw BadInputException.of("each key of \"speed_ups\" must be a number of flops");
    }
    return new Curve(Long.parseLong(entry.getKey()), entry.getValue());
  }

  private Tuning tuning() {
    Tuning tuning = Tuning.DEFAULT;
    if (maxBufferedBytes.isPresent()) {
      tuning = tuning.withMaxBufferedBytes(bytes("max_buffered_bytes", maxBufferedBytes.get()));
    }
    if (maxCombinedBytes.isPresent()) {
      tuning = tuning.withMaxCombinedBytes(bytes("max_combined_bytes", maxCombinedBytes.get()));
    }
    if (sums.isPresent()) {
      tuning = tuning.withSums(sums.get().sums());
    }
    return cost.isPresent() ? tuning.withLink(cost.get().model().link(1)) : tuning;
  }

  private static int bytes(String key, int value) {
    if (value < 0) {
      throw BadInputException.of("\"" + key + "\" cannot be negative");
    }
    return value;
  }

  record CostEntry(
      double latencySeconds, double coreBytesPerSecond, Optional<Double> hostBytesPerSecond) {
    /** Stands for the rate of a link whose time does not grow with the size of a message. */
    private static final double GREATEST_RATE = 1e12;

    private static final double GREATEST_LATENCY = 3600;

    static CostEntry of(CostModel cost) {
      return new CostEntry(
          cost.latencySeconds(),
          Math.min(GREATEST_RATE, cost.coreBytesPerSecond()),
          Optional.of(cost.hostBytesPerSecond()).filter(rate -> rate <= GREATEST_RATE));
    }

    CostModel model() {
      return new CostModel(
          between("latency_seconds", latencySeconds, 0, GREATEST_LATENCY),
          between("core_bytes_per_second", coreBytesPerSecond, 1, GREATEST_RATE),
          hostBytesPerSecond
              .map(rate -> between("host_bytes_per_second", rate, 1, GREATEST_RATE))
              .orElse(Double.POSITIVE_INFINITY));
    }

    private static double between(String key, double value, double least, double most) {
      if (!(value >= least && value <= most)) {
        throw BadInputException.of(
            "\"cost.%s\" must be from %s to %s"
                .formatted(key, Figures.brief(least), Figures.brief(most)));
      }
      return value;
    }
  }

  @JsonPropertyOrder({"short", "max_short_bytes", "long"})
  record SumsEntry(
      @JsonProperty("short") Reduction whenShort,
      int maxShortBytes,
      @JsonProperty("long") Reduction whenLong) {
    static SumsEntry of(Tuning.Sums sums) {
      return new SumsEntry(sums.whenShort(), sums.maxShortBytes(), sums.whenLong());
    }

    Tuning.Sums sums() {
      return new Tuning.Sums(whenShort, bytes("sums.max_short_bytes", maxShortBytes), whenLong);
    }
  }
}

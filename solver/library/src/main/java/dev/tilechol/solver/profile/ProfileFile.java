package dev.tilechol.solver.profile;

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
import dev.tilechol.solver.json.JsonFields;
import dev.tilechol.solver.json.JsonFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** A profile as JSON. A setting that the file leaves out keeps its default. */
public final class ProfileFile {
  private static final JsonFile FILE = new JsonFile("tilechol-profile", 1);

  /** Stands for the rate of a link whose time does not grow with the size of a message. */
  private static final double GREATEST_RATE = 1e12;

  private static final double LEAST_RATE = 1;
  private static final double GREATEST_LATENCY = 3600;

  private ProfileFile() {}

  public static void write(Profile profile, OutputFile file) {
    FILE.write(
        file,
        json -> {
          Hardware hardware = profile.hardware();
          if (hardware != null) {
            json.writeObjectPropertyStart("machine");
            json.writeStringProperty("processor", hardware.processor());
            json.writeNumberProperty("cores", hardware.cores());
            json.writeNumberProperty("simd", hardware.simd());
            json.writeEndObject();
          }
          json.writeNumberProperty("tile_scale", profile.tileScale());
          json.writeObjectPropertyStart("speed_ups");
          for (Curve curve : profile.speedUps().curves()) {
            double[] values = curve.byWorkers().stream().mapToDouble(Double::doubleValue).toArray();
            json.writeName(String.valueOf(curve.flops())).writeArray(values, 0, values.length);
          }
          json.writeEndObject();
          json.writeStringProperty("transport", name(profile.transport()));
          write(profile.cost(), json);
          write(profile.tuning(), json);
        });
  }

  /** Reads a profile, or refuses the file by name. */
  public static Profile read(Source source) {
    return FILE.read(
        source,
        "profile",
        "tilechol tune",
        fields -> {
          try {
            return profile(fields);
          } catch (IllegalArgumentException e) {
            throw BadInputException.of(String.valueOf(e.getMessage()));
          }
        });
  }

  private static Profile profile(JsonFields fields) {
    Hardware hardware =
        fields.keysIn("machine").isEmpty()
            ? null
            : new Hardware(
                fields.text("machine.processor"),
                fields.count("machine.cores"),
                fields.count("machine.simd"));
    double tileScale = has(fields, "tile_scale") ? fields.number("tile_scale") : 1;
    TransportKind transport =
        has(fields, "transport")
            ? constant(fields, "transport", TransportKind.values())
            : TransportKind.AUTO;
    boolean measured = !fields.keysIn("cost").isEmpty();
    CostModel cost = measured ? cost(fields) : CostModel.DEFAULT;
    Tuning tuning = tuning(fields);
    return new Profile(
        hardware,
        tileScale,
        speedUps(fields),
        transport,
        cost,
        measured ? tuning.withLink(cost.link(1)) : tuning);
  }

  private static SpeedUps speedUps(JsonFields fields) {
    List<Curve> curves = new ArrayList<>();
    for (String flops : fields.keysIn("speed_ups")) {
      if (!flops.matches("\\d{1,18}")) {
        throw BadInputException.of("each key of \"speed_ups\" must be a number of flops");
      }
      curves.add(new Curve(Long.parseLong(flops), fields.numbers("speed_ups." + flops)));
    }
    curves.sort(Comparator.comparingLong(Curve::flops));
    return new SpeedUps(curves);
  }

  private static void write(CostModel cost, JsonGenerator json) {
    json.writeObjectPropertyStart("cost");
    json.writeNumberProperty("latency_seconds", cost.latencySeconds());
    json.writeNumberProperty(
        "core_bytes_per_second", Math.min(GREATEST_RATE, cost.coreBytesPerSecond()));
    if (cost.hostBytesPerSecond() <= GREATEST_RATE) {
      json.writeNumberProperty("host_bytes_per_second", cost.hostBytesPerSecond());
    }
    json.writeEndObject();
  }

  private static CostModel cost(JsonFields fields) {
    String host = "cost.host_bytes_per_second";
    return new CostModel(
        between(fields, "cost.latency_seconds", 0, GREATEST_LATENCY),
        between(fields, "cost.core_bytes_per_second", LEAST_RATE, GREATEST_RATE),
        has(fields, host)
            ? between(fields, host, LEAST_RATE, GREATEST_RATE)
            : Double.POSITIVE_INFINITY);
  }

  private static void write(Tuning tuning, JsonGenerator json) {
    json.writeNumberProperty("max_buffered_bytes", tuning.maxBufferedBytes());
    json.writeNumberProperty("max_combined_bytes", tuning.maxCombinedBytes());
    json.writeObjectPropertyStart("sums");
    json.writeStringProperty("short", name(tuning.sums().whenShort()));
    json.writeNumberProperty("max_short_bytes", tuning.sums().maxShortBytes());
    json.writeStringProperty("long", name(tuning.sums().whenLong()));
    json.writeEndObject();
  }

  private static Tuning tuning(JsonFields fields) {
    Tuning tuning = Tuning.DEFAULT;
    if (has(fields, "max_buffered_bytes")) {
      tuning = tuning.withMaxBufferedBytes(fields.count("max_buffered_bytes"));
    }
    if (has(fields, "max_combined_bytes")) {
      tuning = tuning.withMaxCombinedBytes(fields.count("max_combined_bytes"));
    }
    if (fields.keysIn("sums").isEmpty()) {
      return tuning;
    }
    return tuning.withSums(
        new Tuning.Sums(
            constant(fields, "sums.short", Reduction.values()),
            fields.count("sums.max_short_bytes"),
            constant(fields, "sums.long", Reduction.values())));
  }

  private static boolean has(JsonFields fields, String path) {
    return fields.has(path, Object.class);
  }

  private static double between(JsonFields fields, String path, double least, double most) {
    double value = fields.number(path);
    if (value < least || value > most) {
      throw BadInputException.of(
          "\"%s\" must be from %s to %s"
              .formatted(path, Figures.brief(least), Figures.brief(most)));
    }
    return value;
  }

  private static <E extends Enum<E>> E constant(JsonFields fields, String path, E[] choices) {
    List<String> names = Stream.of(choices).map(ProfileFile::name).toList();
    int index = names.indexOf(fields.text(path));
    if (index < 0) {
      throw BadInputException.of("\"" + path + "\" must be one of " + String.join(", ", names));
    }
    return choices[index];
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}

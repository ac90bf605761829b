package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.engine.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The evaluations of a fit, kept in the checkpoint folder if there is one. The search is
 * deterministic, so a second run retraces the first from here and goes on where it stopped.
 *
 * <p>The file is text: the format's line, the problem's, one for each evaluation, and a checksum.
 */
final class FitJournal {
  private static final String FORMAT = "tilechol fit journal 3";

  /** Its entries are of another search, and have a covariance's text for their key. */
  private static final String FORMAT_2 = "tilechol fit journal 2";

  private static final Pattern KEY_2 = Pattern.compile("(\\d+) (?:tangent )?[a-z]+\\((.*)\\)");
  private static final int MOST_BYTES = 1 << 28;

  private final Map<String, double[]> entries = new LinkedHashMap<>();

  private String problem = "";
  private @Nullable OutputFile file;

  FitJournal(Engine engine, String asked) {
    Path folder = engine.settings().checkpoint();
    if (folder == null) {
      return;
    }
    Path path = folder.resolve("fit.journal");
    byte[] saved = new byte[0];
    if (engine.processRank() == 0) {
      try {
        Files.createDirectories(folder);
      } catch (IOException _) {
        throw BadInputException.inFile(folder.toString(), "cannot be made a checkpoint folder");
      }
      file = OutputFile.at(path);
      if (Files.exists(path)) {
        saved = Source.of(path).read((InputStream in) -> in.readNBytes(MOST_BYTES));
      }
    }
    saved = engine.broadcast(saved);
    if (saved.length > 0) {
      restore(path.toString(), new String(saved, StandardCharsets.UTF_8));
      if (!problem.equals(asked)) {
        throw BadInputException.inFile(
            path.toString(),
            "this checkpoint belongs to another problem. Use another folder, or remove it");
      }
    }
    problem = asked;
  }

  /** The numbers under this key, which are computed and saved if they are new. */
  double[] get(String key, Supplier<double[]> computation) {
    double[] entry = entries.get(key);
    if (entry == null) {
      entry = computation.get();
      entries.put(key, entry);
      if (file != null) {
        file.writeText(writer -> writer.write(text(FORMAT)));
      }
    }
    return entry;
  }

  /** The most likely point that version 2 had reached, on the largest of its subsamples. */
  Optional<double[]> bestOfVersion2(ParameterSpace space) {
    record Reached(int rows, String covariance, double value, double scale) {}
    List<Reached> all = new ArrayList<>();
    entries.forEach(
        (text, numbers) -> {
          Matcher key = KEY_2.matcher(text);
          if (key.matches() && Double.isFinite(numbers[0])) {
            all.add(
                new Reached(Integer.parseInt(key.group(1)), key.group(2), numbers[0], numbers[1]));
          }
        });
    return all.stream()
        .max(Comparator.comparingInt(Reached::rows).thenComparingDouble(Reached::value))
        .map(best -> space.rescaled(space.coordinates(values(best.covariance, space)), best.scale));
  }

  /** From text such as "variance 1.0, range 0.3, nugget 0.1, anisotropy 2.0 at 30.0". */
  private static double[] values(String text, ParameterSpace space) {
    Covariance covariance = space.parameters().start().withAnisotropy(1, 0).withTimeScale(1);
    String named =
        text.replace("anisotropy", "anisotropy_ratio")
            .replace(" at ", ", anisotropy_angle ")
            .replace("time scale", "time_scale");
    for (String part : named.split(", ", -1)) {
      String[] words = part.split(" ", -1);
      covariance = covariance.with(words[0], Double.parseDouble(words[1]));
    }
    return covariance.parameters().stream().mapToDouble(CovarianceParameter::value).toArray();
  }

  private String text(String format) {
    var text = new StringBuilder(format + "\n" + problem + "\n");
    entries.forEach(
        (key, numbers) -> {
          text.append(key);
          Arrays.stream(numbers).forEach(number -> text.append('\t').append(number));
          text.append('\n');
        });
    var checksum = new CRC32();
    checksum.update(text.toString().getBytes(StandardCharsets.UTF_8));
    return text + "checksum " + checksum.getValue() + "\n";
  }

  private void restore(String name, String saved) {
    List<String> lines = saved.lines().toList();
    try {
      problem = lines.get(1);
      for (String line : lines.subList(2, lines.size() - 1)) {
        String[] cells = line.split("\t", -1);
        entries.put(
            cells[0], Arrays.stream(cells).skip(1).mapToDouble(Double::parseDouble).toArray());
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      entries.clear();
    }
    if (!text(saved.startsWith(FORMAT_2) ? FORMAT_2 : FORMAT).equals(saved)) {
      throw BadInputException.inFile(
          name, "this checkpoint is damaged, or of another version. Remove it to start again");
    }
  }
}

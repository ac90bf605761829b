package dev.tilechol.lab.experiments;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The finished launches of an experiment, in the order that they ran. Its file is text: the format,
 * the experiment, and for each launch its configuration, load and result, separated by tabs.
 */
public final class ScaleJournal {
  private static final String FORMAT = "tilechol scale journal 1";

  private final List<TimedLaunch> trials = new ArrayList<>();
  private final String experiment;
  private final @Nullable OutputFile file;
  private @Nullable String otherVersion;

  private ScaleJournal(String experiment, @Nullable OutputFile file) {
    this.experiment = experiment.replaceAll("\\R", " ");
    this.file = file;
  }

  public static ScaleJournal inMemory() {
    return new ScaleJournal("", null);
  }

  /**
   * The journal in a folder, with the launches that it already holds.
   *
   * @param identity as {@link ScalingJobs#identity} gives it
   * @param conditions all else that must be the same for launches to be pooled
   */
  public static ScaleJournal in(Path folder, String identity, String conditions) {
    try {
      Files.createDirectories(folder);
    } catch (IOException _) {
      throw BadInputException.inFile(folder.toString(), "cannot be made a checkpoint folder");
    }
    Path path = folder.resolve("scale.journal");
    var journal = new ScaleJournal(identity + "; " + conditions, OutputFile.at(path));
    if (Files.exists(path)) {
      String saved = new String(Source.of(path).read(InputStream::readAllBytes), UTF_8);
      journal.restore(path.toString(), saved.lines().toList(), identity.replaceAll("\\R", " "));
    }
    return journal;
  }

  private void restore(String name, List<String> lines, String identity) {
    if (lines.size() < 2 || !lines.getFirst().equals(FORMAT)) {
      throw BadInputException.inFile(
          name, "this is no journal, or one of another version. Use another folder, or remove it");
    }
    String[] saved = lines.get(1).split("; ", 2);
    String[] own = identity.split("; ", 2);
    if (saved.length == 2 && !saved[0].equals(own[0]) && saved[1].startsWith(own[1] + "; ")) {
      otherVersion = lines.get(1);
    } else if (!lines.get(1).equals(experiment)) {
      throw BadInputException.inFile(
          name,
          "this journal belongs to another experiment: its options, input files or machine differ"
              + " (see its second line). Use another folder, or remove it");
    }
    Pattern entry =
        Pattern.compile("(\\d{1,9})\t(-?\\d+\\.\\d+(?:E-?\\d+)?)\t(.*)", Pattern.DOTALL);
    for (int i = 2; i < lines.size(); i++) {
      Matcher cells = entry.matcher(lines.get(i));
      var result = new LaunchResult(cells.matches() ? cells.group(3) : "");
      if (!result.hasTime(TimedLaunch.TIME)) {
        throw BadInputException.atLine(
            name, i + 1L, "this line is damaged. Remove it, and its launch is run again");
      }
      trials.add(
          new TimedLaunch(
              Integer.parseInt(cells.group(1)), Double.parseDouble(cells.group(2)), result));
    }
  }

  /**
   * The experiment as another version of tilechol described it, if one wrote this journal. Its
   * launches can be read, but this version's must not be pooled with them.
   */
  public Optional<String> ofOtherVersion() {
    return Optional.ofNullable(otherVersion);
  }

  /** The first launches of one configuration, at most so many. */
  public List<TimedLaunch> of(int configuration, int most) {
    return trials.stream().filter(t -> t.configuration() == configuration).limit(most).toList();
  }

  void add(TimedLaunch trial) {
    trials.add(trial);
    if (file != null) {
      file.writeText(this::write);
    }
  }

  private void write(Writer out) throws IOException {
    out.write(FORMAT + "\n" + experiment + "\n");
    for (TimedLaunch trial : trials) {
      out.write(trial.configuration() + "\t" + trial.load() + "\t" + trial.result().json() + "\n");
    }
  }
}

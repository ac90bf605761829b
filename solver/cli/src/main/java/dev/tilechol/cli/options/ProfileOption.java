package dev.tilechol.cli.options;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.profile.ProfileFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a profile. */
public final class ProfileOption {
  @Option(
      names = "--profile",
      paramLabel = "FILE",
      description = "Use what `tune` measured. Other options override it.")
  private @Nullable Path path;

  @Nullable Path path() {
    if (path != null && path.toString().equals("-")) {
      throw new UsageException("--profile must name a file, since every process reads it.");
    }
    return path;
  }

  /** The profile, or the defaults if none was named. */
  public Profile read(UserFiles files) {
    Path file = path();
    return file == null ? Profile.DEFAULT : ProfileFile.read(files.input(file));
  }
}

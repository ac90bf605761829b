package dev.tilechol.comm.mpi;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.transport.NativeFunction;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An MPI library that has been found, loaded and recognized, but not started. */
public final class MpiLibrary {
  /** The environment variable that names the library's file. */
  public static final String VARIABLE = "TILECHOL_MPI_LIBRARY";

  private static final List<String> OPEN_MPI = List.of("libmpi.so.40", "libmpi.40.dylib");
  private static final List<String> MPICH =
      List.of("libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpi.12.dylib");
  private static final List<String> STANDARD = List.of("libmpi_abi.so.1", "libmpi_abi.so");
  private static final int MAX_VERSION_BYTES = 8192;

  /** UCX and PSM would take SIGSEGV when loaded, and the JVM die of its next null check. */
  private static final Map<String, String> NO_SIGNAL_HANDLERS =
      Map.of("UCX_ERROR_SIGNALS", "", "UCX_DEBUG_SIGNO", "0", "IPATH_NO_BACKTRACE", "1");

  private final String file;
  private final SymbolLookup symbols;
  private final String version;
  private final MpiAbi abi;

  private MpiLibrary(String file, SymbolLookup symbols, int rank) {
    this.file = file;
    this.symbols = symbols;
    if (symbols.find("MPI_Get_library_version").isEmpty()) {
      throw JobFailure.inTransport(
          rank, file + " is not a library of MPI 3 or later. Set " + VARIABLE + " to one that is.");
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MAX_VERSION_BYTES + 1);
      MemorySegment length = arena.allocate(ValueLayout.JAVA_INT);
      function("MPI_Get_library_version").call(text.address(), length.address());
      version = text.getString(0).lines().findFirst().orElse("").replaceAll(",.*", "");
    }
    abi = recognize(rank);
  }

  /**
   * Loads the library that belongs to this process's launcher.
   *
   * @param rank this process's rank, for the failure
   * @throws JobFailure if there is none
   */
  public static MpiLibrary find(Map<String, String> environment, int rank) {
    keepSignalsForJava();
    String chosen = environment.getOrDefault(VARIABLE, "");
    for (String file : chosen.isEmpty() ? candidates(environment) : List.of(chosen)) {
      Optional<SymbolLookup> symbols = load(file);
      if (symbols.isPresent()) {
        return new MpiLibrary(file, symbols.get(), rank);
      }
    }
    throw JobFailure.inTransport(
        rank,
        chosen.isEmpty()
            ? "no MPI library (libmpi.so) was found. Load the cluster's MPI module, install Open MPI or MPICH (on Debian: apt install openmpi-bin), or set "
                + VARIABLE
                + " to the library's path."
            : "the MPI library "
                + chosen
                + ", which "
                + VARIABLE
                + " names, cannot be loaded. Correct the path, or install Open MPI or MPICH and unset it.");
  }

  /** Its maker, version, ABI and file, in one line. */
  public String description() {
    return version.replaceAll("\\s+", " ") + " (" + abi.name() + ", " + file + ")";
  }

  /** Refuses a launch that this library would answer, in MPI_Init, by aborting the process. */
  MpiLibrary requireSuitedTo(Map<String, String> environment, int rank) {
    boolean byOpenMpi = environment.containsKey("OMPI_COMM_WORLD_SIZE");
    boolean byPlainSrun =
        environment.containsKey("SLURM_STEP_NUM_TASKS")
            && environment.keySet().stream().noneMatch(name -> name.matches("PMIX?_RANK"));
    if (byOpenMpi ? version.startsWith("MPICH") : byPlainSrun && version.startsWith("Open MPI")) {
      throw mismatch(rank, "the launcher cannot start this MPI");
    }
    return this;
  }

  /** The failure of a launcher and a library that do not understand each other. */
  public JobFailure mismatch(int rank, String symptom) {
    return JobFailure.inTransport(
        rank,
        "%s. Under Slurm, use srun --mpi=pmix for Open MPI or srun --mpi=pmi2 for MPICH (srun --mpi=list shows the choices). Otherwise use the mpirun that came with %s, or set %s."
            .formatted(symptom, description(), VARIABLE));
  }

  MpiAbi abi() {
    return abi;
  }

  NativeFunction function(String name) {
    return new NativeFunction(symbols.findOrThrow(name).address());
  }

  /** First the files beside the launcher and beside the mpirun on the path, then the loader's. */
  private static List<String> candidates(Map<String, String> environment) {
    // An MPI of the other family would not hear the launcher, and start as a job of one.
    List<String> names =
        (environment.containsKey("OMPI_COMM_WORLD_SIZE")
                ? Stream.of(OPEN_MPI, STANDARD)
                : environment.containsKey("PMI_SIZE")
                    ? Stream.of(MPICH, STANDARD, OPEN_MPI)
                    : Stream.of(OPEN_MPI, MPICH, STANDARD))
            .flatMap(List::stream)
            .toList();
    Stream<Path> launchers =
        Stream.iterate(ProcessHandle.current().parent(), Optional::isPresent, p -> p.get().parent())
            .flatMap(parent -> parent.get().info().command().stream())
            .filter(command -> command.matches(".*/(mpirun|mpiexec|hydra|orte|prte)[^/]*"))
            .map(Path::of);
    Stream<Path> onPath =
        Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
            .map(folder -> Path.of(folder, "mpirun"))
            .filter(Files::isExecutable)
            .limit(1);
    Stream<String> beside =
        Stream.concat(launchers, onPath)
            .flatMap(
                program ->
                    Stream.of("../lib", "../lib64")
                        .map(program::resolveSibling)
                        .map(Path::normalize))
            .flatMap(folder -> names.stream().map(folder::resolve))
            .filter(Files::exists)
            .map(Path::toString)
            .filter(path -> !isOfOtherFamily(path, environment));
    return Stream.concat(beside, names.stream()).toList();
  }

  private static boolean isOfOtherFamily(String path, Map<String, String> environment) {
    return environment.containsKey("PMI_SIZE") && OPEN_MPI.stream().anyMatch(path::endsWith);
  }

  private static void keepSignalsForJava() {
    NativeFunction setenv = NativeFunction.ofC("setenv");
    try (Arena arena = Arena.ofConfined()) {
      NO_SIGNAL_HANDLERS.forEach(
          (name, value) ->
              setenv.call(
                  arena.allocateFrom(name).address(), arena.allocateFrom(value).address(), 0));
    }
  }

  @SuppressWarnings("restricted")
  private static Optional<SymbolLookup> load(String file) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(file, Arena.global()));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private MpiAbi recognize(int rank) {
    if (hasStandardAbi()) {
      return MpiAbi.STANDARD;
    }
    if (symbols.find("ompi_mpi_comm_world").isPresent()) {
      return MpiAbi.openMpi(symbols);
    }
    if (version.toLowerCase(Locale.ROOT).matches(".*(mpich|mvapich|intel).*")) {
      return MpiAbi.MPICH;
    }
    throw JobFailure.inTransport(
        rank,
        "the MPI library %s (%s) has an unknown ABI. Use Open MPI, MPICH or one with the MPI 5 standard ABI."
            .formatted(file, version));
  }

  /** A library that has the query but not the ABI answers -1. */
  private boolean hasStandardAbi() {
    if (symbols.find("MPI_Abi_get_version").isEmpty()) {
      return false;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment major = arena.allocate(ValueLayout.JAVA_INT);
      MemorySegment minor = arena.allocate(ValueLayout.JAVA_INT);
      function("MPI_Abi_get_version").call(major.address(), minor.address());
      return major.get(ValueLayout.JAVA_INT, 0) == 1;
    }
  }
}

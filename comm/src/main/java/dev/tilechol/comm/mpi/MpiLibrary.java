package dev.tilechol.comm.mpi;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.transport.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** An MPI library that has been found, loaded and recognized, but not started. */
public final class MpiLibrary {
  /** The environment variable that names the library's file. */
  public static final String VARIABLE = "TILECHOL_MPI_LIBRARY";

  private static final int MAX_VERSION_BYTES = 8192;

  /**
   * UCX and PSM would take SIGSEGV when loaded, and the JVM die of its next null check. MVAPICH
   * would bind all of a rank's threads to one core.
   */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "UCX_ERROR_SIGNALS", "",
          "UCX_DEBUG_SIGNO", "0",
          "IPATH_NO_BACKTRACE", "1",
          "HFI_NO_BACKTRACE", "1",
          "MV2_ENABLE_AFFINITY", "0");

  private static final JvmSignalHandlers HANDLERS = new JvmSignalHandlers();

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
    applySettings();
    String chosen = environment.getOrDefault(VARIABLE, "");
    for (String file : chosen.isEmpty() ? MpiFiles.candidates(environment) : List.of(chosen)) {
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

  /** Undoes what the library, or one that it has loaded, did to the JVM's signal handlers. */
  static void restoreSignalHandlers() {
    HANDLERS.restore();
  }

  private static void applySettings() {
    NativeFunction setenv = NativeFunction.ofC("setenv");
    try (Arena arena = Arena.ofConfined()) {
      SETTINGS.forEach(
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
    } finally {
      restoreSignalHandlers();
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

package dev.tilechol.comm.mpi;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the MPI library of this process's launcher may be. */
final class MpiFiles {
  private static final List<String> OPEN_MPI =
      List.of("libmpi.so.40", "libmpi.so.80", "libmpi.40.dylib", "libmpi.80.dylib");
  private static final List<String> MPICH =
      List.of(
          "libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpich.so", "libmpi.12.dylib");
  private static final List<String> ANY_FAMILY =
      List.of("libmpi_abi.so.1", "libmpi_abi.so", "libmpi.so", "libmpi.dylib");

  private MpiFiles() {}

  /**
   * In order: files beside the launcher, beside the mpirun on the path and in the folders that
   * modules add for libraries; then names for the system's loader.
   */
  static List<String> candidates(Map<String, String> environment) {
    boolean byOpenMpi = environment.containsKey("OMPI_COMM_WORLD_SIZE");
    boolean byMpich =
        !byOpenMpi
            && Stream.of("PMI_RANK", "PMI_ID", "PALS_RANKID", "ALPS_APP_PE")
                .anyMatch(environment::containsKey);
    // An MPI of the other family would not hear the launcher, and start as a job of one.
    List<String> unsuited = byOpenMpi ? MPICH : byMpich ? OPEN_MPI : List.of();
    List<String> names =
        (byOpenMpi
                ? Stream.of(OPEN_MPI, ANY_FAMILY)
                : byMpich
                    ? Stream.of(MPICH, ANY_FAMILY, OPEN_MPI)
                    : Stream.of(OPEN_MPI, MPICH, ANY_FAMILY))
            .flatMap(List::stream)
            .toList();
    Stream<String> files =
        folders(environment)
            .flatMap(folder -> names.stream().map(folder::resolve))
            .filter(file -> existsOutside(unsuited, file))
            .map(Path::toString);
    return Stream.concat(files, names.stream()).toList();
  }

  private static Stream<Path> folders(Map<String, String> environment) {
    Stream<Path> launchers =
        Stream.iterate(ProcessHandle.current().parent(), Optional::isPresent, p -> p.get().parent())
            .flatMap(parent -> parent.get().info().command().stream())
            .filter(command -> command.matches(".*/(mpirun|mpiexec|mpispawn|hydra|orte|prte)[^/]*"))
            .map(Path::of);
    Stream<Path> onPath =
        entries(environment, "PATH")
            .map(folder -> folder.resolve("mpirun"))
            .filter(Files::isExecutable)
            .limit(1);
    Stream<Path> beside =
        Stream.concat(launchers, onPath)
            .flatMap(program -> Stream.of("../lib", "../lib64").map(program::resolveSibling))
            .map(Path::normalize);
    Stream<Path> ofModules =
        Stream.of("LD_LIBRARY_PATH", "CRAY_LD_LIBRARY_PATH")
            .flatMap(variable -> entries(environment, variable));
    return Stream.concat(beside, ofModules).distinct();
  }

  private static Stream<Path> entries(Map<String, String> environment, String variable) {
    return Stream.of(environment.getOrDefault(variable, "").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(Path::of);
  }

  /** A name without a version shows its family by the file that it links to. */
  private static boolean existsOutside(List<String> family, Path file) {
    try {
      String name = file.toRealPath().getFileName().toString();
      return family.stream().noneMatch(name::startsWith);
    } catch (IOException _) {
      return false;
    }
  }
}

package dev.tilechol.comm.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.job.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JvmSignalHandlersTest {
  /** An MPI of one rank that takes SIGSEGV when it is loaded, and again when it starts. */
  private static final String GREEDY_MPI =
      """
      #include <signal.h>
      #include <string.h>
      #include <unistd.h>
      static void crash(int number) { _exit(99); }
      __attribute__((constructor)) static void take(void) { signal(SIGSEGV, crash); }
      int MPI_Get_library_version(char *text) { strcpy(text, "MPICH mock"); return 0; }
      int MPI_Init_thread(void) { take(); return 0; }
      int MPI_Initialized(int *flag) { *flag = 0; return 0; }
      int MPI_Query_thread(int *level) { *level = 2; return 0; }
      int MPI_Comm_rank(int world, int *rank) { *rank = 0; return 0; }
      int MPI_Comm_size(int world, int *size) { *size = 1; return 0; }
      int MPI_Comm_set_errhandler(void) { return 0; }
      int MPI_Finalize(void) { return 0; }
      """;

  @Test
  void theJvmKeepsItsFaults(@TempDir Path folder) throws IOException, InterruptedException {
    if (!Programs.isInstalled("cc")) {
      Programs.leaveOut("signals", "the test of an MPI that takes signals, which needs cc.");
    }
    String source = Files.writeString(folder.resolve("mpi.c"), GREEDY_MPI).toString();
    String library = folder.resolve("libmpi.so").toString();
    Programs.run(new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library, source));
    var java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xint", // No compiled code meets a null in the moment before the handlers are back.
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Faulting.class.getName());
    java.environment().put(MpiLibrary.VARIABLE, library);
    assertThat(Programs.run(java)).contains("survived loading", "survived starting");
  }

  static final class Faulting {
    public static void main(String[] arguments) {
      MpiLibrary.find(System.getenv(), 0);
      overflow("loading");
      Mpi.start(0, Duration.ofMinutes(1));
      overflow("starting");
    }

    /** The JVM finds the end of a stack by SIGSEGV. */
    private static void overflow(String step) {
      try {
        descend(Long.MAX_VALUE);
      } catch (StackOverflowError _) {
        System.out.println("survived " + step);
      }
    }

    private static long descend(long depth) {
      return depth == 0 ? 0 : 1 + descend(depth - 1);
    }
  }
}

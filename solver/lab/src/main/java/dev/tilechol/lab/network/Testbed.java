package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.time.Clock;
import dev.tilechol.solver.ranks.Ranks;
import java.util.List;
import java.util.function.Supplier;

/** A job that is open to be measured, with any emulated link and clocks. */
public final class Testbed implements AutoCloseable {
  private final Ranks ranks;

  /** What each rank measures. */
  public interface Experiment<R> {
    R on(JobTimer timer) throws InterruptedException;
  }

  /**
   * Connects to the other ranks.
   *
   * @param perturbations a latency, a bandwidth and clocks to emulate
   * @throws BadInputException if there are fewer than two ranks, or a fault cannot be planted
   */
  public Testbed(Supplier<Job> connect, List<String> perturbations) {
    ranks = new Ranks(connect, job -> options(job, perturbations));
  }

  private static RuntimeOptions options(Job job, List<String> perturbations) {
    int size = job.endpoints().getFirst().size();
    if (size < 2) {
      throw BadInputException.of(
          "it takes two ranks to measure a network, and this job has one. Start several with mpirun or srun, or give more ranks to the loopback transport");
    }
    try {
      Perturbation faults = Perturbation.parse(perturbations);
      for (String spec : perturbations) {
        if (!spec.matches("(?i)\\s*(latency|bandwidth|clock)\\s*=[^@]*")) {
          throw new IllegalArgumentException(
              "cannot apply \""
                  + spec
                  + "\": no tasks run here, so give a latency, a bandwidth or a clock, with no @");
        }
      }
      faults.requireApplicable(size, job.transport() == TransportKind.LOOPBACK, List.of());
      return RuntimeOptions.of(job.coresPerRank()).withPerturbation(faults);
    } catch (IllegalArgumentException e) {
      throw BadInputException.inParameter("perturb", String.valueOf(e.getMessage()));
    }
  }

  public Ranks ranks() {
    return ranks;
  }

  /** The cores of rank 0, or of the whole process if it holds all the ranks; collective. */
  public int cores() {
    return ranks.spansProcesses()
        ? (int) ranks.exchange(ranks.options().workers())[0]
        : Runtime.getRuntime().availableProcessors();
  }

  /** Runs an experiment on every rank, with up to so many threads in each; collective. */
  public <R> R run(int mostThreads, Experiment<R> experiment) {
    Perturbation faults = ranks.options().perturbation();
    return ranks
        .each(
            rank -> {
              if (faults.changesLinks()) {
                rank.endpoint().emulate(faults.link(Link.IDEAL, 0));
              }
              try (var timer =
                  new JobTimer(
                      rank.endpoint(), faults.clock(rank.index(), Clock.SYSTEM), mostThreads)) {
                timer.warmUp();
                return experiment.on(timer);
              }
            })
        .getFirst();
  }

  @Override
  public void close() {
    ranks.close();
  }
}

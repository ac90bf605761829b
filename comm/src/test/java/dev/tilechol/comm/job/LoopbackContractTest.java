package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Link;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class LoopbackContractTest {
  @ParameterizedTest
  @MethodSource("dev.tilechol.comm.job.Contract#clauses")
  void holdsOnACalmNetwork(RankRunner.Program clause) throws InterruptedException {
    RankRunner.run(Job.open(JobOptions.loopback(3)), clause);
  }

  @ParameterizedTest
  @MethodSource("dev.tilechol.comm.job.Contract#clauses")
  void holdsOnAnEmulatedLink(RankRunner.Program clause) throws InterruptedException {
    Job job = Job.open(JobOptions.loopback(2));
    job.endpoints().forEach(endpoint -> endpoint.emulate(new Link(200_000, 1e9)));
    RankRunner.run(job, clause);
  }

  @ParameterizedTest
  @MethodSource("dev.tilechol.comm.job.Contract#clauses")
  void holdsWithTinyPoolsReorderingAndASlowReceiver(RankRunner.Program clause)
      throws InterruptedException {
    RankRunner.run(Job.stressed(4, 11), clause);
  }
}

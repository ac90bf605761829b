package dev.tilechol.comm.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.job.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderTest {
  @Test
  void layoutsAndConstantsAreThoseOfTheHeader(@TempDir Path folder)
      throws IOException, InterruptedException, IllegalAccessException {
    if (!Programs.isInstalled("cc") || !Files.exists(Path.of("/usr/include/infiniband/verbs.h"))) {
      Programs.leaveOut("verbs", "the check against verbs.h, which needs cc and libibverbs-dev.");
    }
    List<String> claims = new ArrayList<>();
    for (IbvStruct struct : IbvStruct.values()) {
      claims.add("sizeof(%s) <= %s".formatted(nameInC(struct), struct.allocatedBytes()));
    }
    claims.add("sizeof(struct ibv_wc) == " + IbvStruct.WC.bytes());
    for (IbvField field : IbvField.values()) {
      String struct = nameInC(field.struct);
      claims.add("offsetof(%s, %s) == %s".formatted(struct, field.nameInC, field.offset));
      claims.add("sizeof(((%s *) 0)->%s) == %s".formatted(struct, field.nameInC, field.bytes));
    }
    for (var constant : IbvConstants.class.getDeclaredFields()) {
      claims.add("IBV_%s == %s".formatted(constant.getName(), constant.get(null)));
    }
    List<String> source = new ArrayList<>(List.of("#include <infiniband/verbs.h>"));
    claims.forEach(claim -> source.add("_Static_assert(%s, \"%s\");".formatted(claim, claim)));
    Path file = Files.write(folder.resolve("claims.c"), source);

    assertThat(Programs.run(new ProcessBuilder("cc", "-fsyntax-only", file.toString()))).isEmpty();
  }

  private static String nameInC(IbvStruct struct) {
    return "struct ibv_" + struct.name().toLowerCase(Locale.ROOT);
  }
}

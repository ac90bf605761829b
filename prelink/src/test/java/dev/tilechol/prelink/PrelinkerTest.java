package dev.tilechol.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkerTest {
  private static final String FOLDER = "dev/tilechol/prelink";

  @TempDir Path root;
  private Prelinker prelinker;

  @BeforeEach
  void copySpecimen() throws Exception {
    Path copies = Files.createDirectories(root.resolve(FOLDER));
    for (Class<?> type : Specimen.class.getNestMembers()) {
      String file = type.getName().substring(FOLDER.length() + 1) + ".class";
      Files.copy(Path.of(type.getResource(file).toURI()), copies.resolve(file));
    }
    prelinker = new Prelinker(root, getClass().getClassLoader());
  }

  @Test
  void linkedCodeGivesWhatTheJdkGives() throws Exception {
    prelinker.link(FOLDER);

    try (var loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
      Object linked = loader.loadClass(Specimen.class.getName()).getConstructor().newInstance();
      assertThat(linked).isNotInstanceOf(Specimen.class);
      assertThat(((Supplier<?>) linked).get()).isEqualTo(new Specimen().get());
    }
  }

  @Test
  void nothingIsLeftToLink() throws IOException {
    assertThat(bootstraps()).containsOnly("metafactory", "typeSwitch", "bootstrap");
    prelinker.link(FOLDER);
    assertThat(bootstraps()).isEmpty();
  }

  @Test
  void anOldClassGetsStackMaps() throws IOException {
    prelinker.link(FOLDER);
    Path file = root.resolve(FOLDER).resolve("Specimen.class");
    ClassTransform toJava5 =
        ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen(
                ClassTransform.endHandler(type -> type.withVersion(ClassFile.JAVA_5_VERSION, 0)));
    ClassFile bare = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);
    Files.write(file, bare.transformClass(bare.parse(file), toJava5));
    assertThat(hasStackMaps(bare.parse(file))).isFalse();

    prelinker.modernize(FOLDER);

    assertThat(bare.parse(file).majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
    assertThat(hasStackMaps(bare.parse(file))).isTrue();
  }

  private static boolean hasStackMaps(ClassModel model) {
    return model.methods().stream()
        .flatMap(method -> method.code().stream())
        .anyMatch(code -> code.findAttribute(Attributes.stackMapTable()).isPresent());
  }

  private List<String> bootstraps() throws IOException {
    var models = Stream.<ClassModel>builder();
    try (var files = Files.newDirectoryStream(root.resolve(FOLDER))) {
      for (Path file : files) {
        models.add(ClassFile.of().parse(file));
      }
    }
    return models
        .build()
        .flatMap(model -> model.methods().stream())
        .flatMap(method -> method.code().stream())
        .flatMap(code -> code.elementStream())
        .filter(InvokeDynamicInstruction.class::isInstance)
        .map(site -> ((InvokeDynamicInstruction) site).bootstrapMethod().methodName())
        .toList();
  }
}

package dev.tilechol.prelink;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Rewrites the class files under one root. A call site that it does not know stays as it is. */
public final class Prelinker {
  private final Path root;
  private final ClassFile format;

  /** The classes made for lambdas, by the host of the nest whose private methods they call. */
  private final Map<ClassDesc, List<ClassDesc>> nests = new LinkedHashMap<>();

  /** The loader finds the classes that those under the root refer to. */
  Prelinker(Path root, ClassLoader loader) {
    this.root = root;
    format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(loader).cached()));
  }

  /** Takes the command's jar, and the name of the new one. */
  public static void main(String[] args) throws IOException {
    Path original = Path.of(args[0]);
    try (var loader = new URLClassLoader(new URL[] {original.toUri().toURL()});
        FileSystem jar = FileSystems.newFileSystem(Files.copy(original, Path.of(args[1])))) {
      var prelinker = new Prelinker(jar.getPath("/"), loader);
      prelinker.link("dev/tilechol");
      prelinker.modernize("picocli");
    }
  }

  void link(String folder) throws IOException {
    for (Path file : classFiles(folder)) {
      link(file);
    }
    for (Map.Entry<ClassDesc, List<ClassDesc>> nest : nests.entrySet()) {
      admit(fileOf(nest.getKey()), nest.getValue());
    }
    nests.clear();
  }

  /**
   * Gives classes of Java 5 stack maps. Without, the archive holds them unverified, or not at all.
   */
  void modernize(String folder) throws IOException {
    ClassTransform transform =
        ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen(ClassTransform.dropping(ClassFileVersion.class::isInstance))
            .andThen(
                ClassTransform.endHandler(type -> type.withVersion(ClassFile.JAVA_8_VERSION, 0)));
    for (Path file : classFiles(folder)) {
      ClassModel model = format.parse(file);
      if (model.majorVersion() < ClassFile.JAVA_8_VERSION) {
        Files.write(file, format.transformClass(model, transform));
      }
    }
  }

  private void link(Path file) throws IOException {
    ClassModel model = format.parse(file);
    if (model.methods().stream().noneMatch(Prelinker::hasCallSites)) {
      return;
    }
    List<LambdaClass> lambdas = new ArrayList<>();
    ClassDesc self = model.thisClass().asSymbol();
    CodeTransform transform = (code, element) -> replace(element, code, self, lambdas);
    Files.write(
        file,
        format.transformClass(
            model, ClassTransform.transformingMethodBodies(Prelinker::hasCallSites, transform)));
    ClassDesc host =
        model.findAttribute(Attributes.nestHost()).map(a -> a.nestHost().asSymbol()).orElse(self);
    for (LambdaClass lambda : lambdas) {
      Files.write(fileOf(lambda.name()), lambda.bytes(format, host));
      nests.computeIfAbsent(host, _ -> new ArrayList<>()).add(lambda.name());
    }
  }

  private static void replace(
      CodeElement element, CodeBuilder code, ClassDesc self, List<LambdaClass> lambdas) {
    switch (element) {
      case InvokeDynamicInstruction site when LambdaClass.suits(site) -> {
        lambdas.add(new LambdaClass(self.nested("$Lambda" + lambdas.size()), site));
        lambdas.getLast().instantiate(code);
      }
      case InvokeDynamicInstruction site when TypeSwitch.suits(site) -> TypeSwitch.emit(site, code);
      case InvokeDynamicInstruction site when RecordMethods.suits(site) ->
          RecordMethods.of(site).emit(site.name().stringValue(), code);
      default -> code.with(element);
    }
  }

  private static boolean hasCallSites(MethodModel method) {
    return method.code().stream()
        .flatMap(code -> code.elementStream())
        .anyMatch(InvokeDynamicInstruction.class::isInstance);
  }

  private void admit(Path host, List<ClassDesc> newcomers) throws IOException {
    ClassModel model = format.parse(host);
    List<ClassDesc> members = new ArrayList<>(newcomers);
    model
        .findAttribute(Attributes.nestMembers())
        .ifPresent(old -> old.nestMembers().forEach(member -> members.add(member.asSymbol())));
    ClassTransform transform =
        ClassTransform.dropping(NestMembersAttribute.class::isInstance)
            .andThen(
                ClassTransform.endHandler(
                    type -> type.with(NestMembersAttribute.ofSymbols(members))));
    Files.write(host, format.transformClass(model, transform));
  }

  private List<Path> classFiles(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".class")).sorted().toList();
    }
  }

  private Path fileOf(ClassDesc type) {
    String descriptor = type.descriptorString();
    return root.resolve(descriptor.substring(1, descriptor.length() - 1) + ".class");
  }
}

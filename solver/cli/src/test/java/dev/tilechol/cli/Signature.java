package dev.tilechol.cli;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** What users can rely on, as lines: a compatible change adds lines, and any other loses one. */
final class Signature {
  private Signature() {}

  static SortedSet<String> ofApi() {
    var lines = new TreeSet<String>();
    var importer =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> location.contains("/api/"));
    for (JavaClass type : importer.importPackages("dev.tilechol")) {
      lines.addAll(of(type.reflect()));
    }
    lines.add(dutiesOf(SymmetricMatrix.class));
    return lines;
  }

  static SortedSet<String> of(Class<?> type) {
    var lines = new TreeSet<String>();
    for (Class<?> outer = type; outer != null; outer = outer.getEnclosingClass()) {
      if (!isVisible(outer.getModifiers())) {
        return lines;
      }
    }
    String name = type.getName() + ": ";
    lines.add(name + brief(type.toGenericString()));
    Stream.concat(Stream.of(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(parent -> Objects.nonNull(parent) && !parent.equals(Object.class))
        .forEach(parent -> lines.add(name + "is a " + brief(parent.getTypeName())));
    Stream.<Member[]>of(
            type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
        .flatMap(Arrays::stream)
        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
        .forEach(member -> lines.add(name + brief(describe(member))));
    return lines;
  }

  /** Users implement this interface, so one more abstract method would break their code. */
  private static String dutiesOf(Class<?> type) {
    return type.getName()
        + ": implemented by "
        + Arrays.stream(type.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .map(Member::getName)
            .sorted()
            .toList();
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static String describe(Member member) {
    String whole =
        member instanceof Field field
            ? field.toGenericString() + valueOf(field)
            : ((Executable) member).toGenericString();
    return whole
        .replace(member.getDeclaringClass().getName() + ".", "")
        .replaceAll("\\b(abstract|default|final|synchronized) ", "");
  }

  /** A constant is compiled into its users' classes. */
  private static String valueOf(Field field) {
    try {
      boolean constant = Modifier.isStatic(field.getModifiers()) && field.getType().isPrimitive();
      return constant ? " = " + field.get(null) : "";
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  /** Without the packages that need no saying: a type's own lines give its full name. */
  private static String brief(String declaration) {
    return declaration.replaceAll("public |java\\.lang\\.|dev\\.tilechol\\.\\w+\\.api\\.", "");
  }

  static SortedSet<String> ofOptions() {
    var lines = new TreeSet<String>();
    CommandParser.whole()
        .getSubcommands()
        .forEach(
            (command, line) -> {
              for (OptionSpec option : line.getCommandSpec().options()) {
                String value = option.arity().max() == 0 ? "" : " VALUE";
                Arrays.stream(option.names()).forEach(n -> lines.add(command + " " + n + value));
              }
            });
    return lines;
  }

  /** The keys of a result, with [] for any index of an array. */
  static SortedSet<String> ofKeys(String command, CliRun run) {
    var lines = new TreeSet<String>();
    for (String path : run.fields().keySet()) {
      // These lists may be empty, by the timing.
      if (!path.matches(".*(analysis.notes|violations|repaired).*")) {
        lines.add(command + " " + path.replaceAll("\\.\\d+", "[]"));
      }
    }
    return lines;
  }
}

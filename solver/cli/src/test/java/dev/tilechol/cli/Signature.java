package dev.tilechol.cli;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** What users can rely on, as lines: a compatible change adds lines, and any other loses one. */
final class Signature {
  private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

  private Signature() {}

  /** Every public type and member of the API. */
  static SortedSet<String> ofApi() {
    var lines = new TreeSet<>(List.of(dutiesOf(SymmetricMatrix.class)));
    apiTypes().forEach(type -> lines.addAll(of(type, _ -> true)));
    return lines;
  }

  /** The types with these names, their members with these names, and the types that those use. */
  static SortedSet<String> ofApi(Set<String> names) {
    List<Class<?>> api = apiTypes();
    var lines = new TreeSet<>(List.of(dutiesOf(SymmetricMatrix.class)));
    for (int before = -1; before < lines.size(); ) {
      before = lines.size();
      var used = new HashSet<>(List.of(String.join(" ", lines).split("[^\\w$]+", -1)));
      for (Class<?> type : api) {
        String name = brief(type.getName());
        if (names.contains(type.getSimpleName())
            || names.contains("new " + name)
            || used.contains(name)) {
          lines.addAll(of(type, member -> isNamed(member, names)));
        }
      }
    }
    return lines;
  }

  private static boolean isNamed(Member member, Set<String> names) {
    return switch (member) {
      case Constructor<?> _ -> names.contains("new " + member.getDeclaringClass().getSimpleName());
      case Field field when field.isEnumConstant() -> true;
      default -> names.contains(member.getName());
    };
  }

  private static List<Class<?>> apiTypes() {
    return new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> location.contains("/api/"))
            .importPackages("dev.tilechol")
            .stream()
            .<Class<?>>map(JavaClass::reflect)
            .toList();
  }

  /** What source code sees of a type, which is the same for a class, a record and an interface. */
  static SortedSet<String> of(Class<?> type, Predicate<Member> wanted) {
    var lines = new TreeSet<String>();
    for (Class<?> outer = type; outer != null; outer = outer.getEnclosingClass()) {
      if (!Modifier.isPublic(outer.getModifiers())) {
        return lines;
      }
    }
    String name = type.getName() + ": ";
    lines.add(name + "type");
    Stream.concat(Stream.of(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(
            parent ->
                parent != null && !parent.equals(Object.class) && !parent.equals(Record.class))
        .forEach(parent -> lines.add(name + "is a " + brief(parent.getTypeName())));
    Stream.<Member[]>of(type.getConstructors(), type.getMethods(), type.getFields())
        .flatMap(Arrays::stream)
        .filter(member -> member.getDeclaringClass().getName().startsWith("dev.tilechol."))
        .filter(member -> !member.isSynthetic() && !OF_EVERY_OBJECT.contains(member.getName()))
        .filter(wanted)
        .forEach(member -> lines.add(name + brief(describe(member))));
    return lines;
  }

  /** The ways in which a changelog can name what a line promises. */
  static List<String> namesFor(String line) {
    Matcher api = Pattern.compile(".*?\\.([A-Z][\\w$]*): (.*)").matcher(line);
    if (!api.matches()) {
      String[] words = line.split(" ", -1);
      return List.of(words[1], words[0] + " " + words[1]);
    }
    String type = api.group(1).replace('$', '.');
    return List.of(
        type, type + "." + api.group(2).replaceAll("(\\(| = ).*", "").replaceAll(".* ", ""));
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

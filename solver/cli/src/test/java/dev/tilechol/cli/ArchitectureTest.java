package dev.tilechol.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tilechol.solver.engine.Engine;
import java.util.ArrayList;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the boundaries between the modules, and between the library and the command. */
class ArchitectureTest {
  private static final String COMMAND = "dev.tilechol.cli..";
  private static JavaClasses product;

  @BeforeAll
  static void importClasses() {
    product =
        ArchConfiguration.withThreadLocalScope(
            configuration -> {
              configuration.setResolveMissingDependenciesFromClassPath(false);
              return new ClassFileImporter()
                  .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                  .importPackages("dev.tilechol");
            });
  }

  @Test
  void eachModuleUsesOnlyThoseBelowIt() {
    var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name :
        new String[] {"tlr", "inputs", "instrumentation", "comm", "dag", "solver", "lab", "cli"}) {
      modules = modules.layer(name).definedBy("dev.tilechol." + name + "..");
    }
    modules
        .whereLayer("tlr")
        .mayNotAccessAnyLayer()
        .whereLayer("inputs")
        .mayOnlyAccessLayers("tlr")
        .whereLayer("instrumentation")
        .mayNotAccessAnyLayer()
        .whereLayer("comm")
        .mayOnlyAccessLayers("instrumentation")
        .whereLayer("dag")
        .mayOnlyAccessLayers("comm", "instrumentation")
        .whereLayer("lab")
        .mayOnlyBeAccessedByLayers("cli")
        .check(product);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.tilechol.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            product.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.endsWith("-info")))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void theLibraryReachesAFactorizationInOnePlace() {
    String[] methods = {"dev.tilechol.solver.flat..", "dev.tilechol.solver.nested.."};
    noClasses()
        .that()
        .resideInAPackage("dev.tilechol.solver..")
        .and()
        .resideOutsideOfPackages(methods)
        .and()
        .doNotHaveSimpleName("MethodChoice")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(methods)
        .check(product);
  }

  @Test
  void onlyTileArithmeticUsesTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tilechol.tlr..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(product);
  }

  @Test
  void theLibraryKnowsNothingOfTheCommand() {
    noClasses()
        .that()
        .resideOutsideOfPackage(COMMAND)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(COMMAND, "picocli..")
        .check(product);
  }

  @Test
  void theCommandComputesOnlyThroughTheApi() {
    // The diagnosis commands look at the machine and at traces, which the API does not cover.
    noClasses()
        .that(
            resideInAPackage(COMMAND)
                .and(not(resideInAnyPackage("..cli.diagnosis..", "..cli.report.."))))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "dev.tilechol.tlr..",
                    "dev.tilechol.dag..",
                    "dev.tilechol.solver.flat..",
                    "dev.tilechol.solver.nested..",
                    "dev.tilechol.solver.engine..",
                    "dev.tilechol.solver.factorization..")
                .and(not(equivalentTo(Engine.class))))
        .check(product);
  }

  @Test
  void theCommandAsksTheEngineOnlyForOtherProcessesAndItsTimer() {
    noClasses()
        .that()
        .resideInAPackage(COMMAND)
        .should()
        .callMethodWhere(
            target(owner(equivalentTo(Engine.class)))
                .and(not(target(nameMatching("of|abort|broadcast|timer")))))
        .check(product);
  }

  @Test
  void onlyMainPrintsOrExits() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName("dev.tilechol.cli.Main")
        .should(ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(product);
  }

  @Test
  void nothingAsksForTheUsersLocale() {
    noClasses()
        .should()
        .callMethod(String.class, "toLowerCase")
        .orShould()
        .callMethod(String.class, "toUpperCase")
        .orShould()
        .callMethod(Locale.class, "getDefault")
        .check(product);
  }

  @Test
  void theApiShowsNoInternalTypes() {
    var leaks = new ArrayList<String>();
    for (JavaClass type : product.that(resideInAPackage("..api"))) {
      for (JavaCodeUnit unit : type.getCodeUnits()) {
        if (type.getModifiers().contains(JavaModifier.PUBLIC)
            && unit.getModifiers().contains(JavaModifier.PUBLIC)
            && unit.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal)) {
          leaks.add(unit.getFullName());
        }
      }
    }
    assertThat(leaks).isEmpty();
  }

  private static boolean isInternal(JavaClass type) {
    String name = type.getPackageName();
    return name.startsWith("dev.tilechol") && !name.endsWith(".api");
  }
}

package io.firepanda;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.firepanda.types.DataType;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.firepanda");

    @Test
    void theOptimizerTheExecutorAndSqlDoNotKnowEachOther() {
        List<String> modules = List.of(
                "io.firepanda.internal.optimizer..", "io.firepanda.internal.exec..", "io.firepanda.internal.sql..");
        for (String module : modules) {
            String[] others =
                    modules.stream().filter(other -> !other.equals(module)).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(module)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(others)
                    .check(CLASSES);
        }
    }

    @Test
    void packagesHaveNoCycle() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void thePlanTheOptimizerAndTheExecutorKnowNoConcreteTable() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..internal.plan..", "..internal.optimizer..", "..internal.exec..", "..internal.sql..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.firepanda.internal.storage..", "io.firepanda.internal.io..")
                .check(CLASSES);
    }

    @Test
    void fileFormatsOpenFilesOnlyThroughTheStorageInterface() {
        noClasses()
                .that()
                .resideInAPackage("io.firepanda.internal.io.*..")
                .and()
                .resideOutsideOfPackage("..io.filesystem")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(nio\\.file\\.Files|nio\\.channels\\.FileChannel|io\\.(File(In|Out)putStream|RandomAccessFile))")
                .check(CLASSES);
    }

    @Test
    void oneClassTouchesRawMemory() {
        noClasses()
                .that()
                .doNotHaveSimpleName("RawMemory")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(MemoryUtil|Unsafe)")
                .check(CLASSES);
    }

    /** A switch on an enum compiles to a call of {@code ordinal}. Other code branches on a type's descriptor. */
    @Test
    void onlyTypesCastsAndFunctionsSwitchOnAKind() {
        List<String> allowed = List.of(
                "io.firepanda.types",
                "io.firepanda.internal.core.type",
                "io.firepanda.internal.plan.function",
                "io.firepanda.internal.exec.function",
                "io.firepanda.internal.benchmarks");
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getMethodCallsFromSelf().stream())
                        .filter(call -> call.getTargetOwner().isEquivalentTo(DataType.Kind.class)
                                && List.of("ordinal", "compareTo").contains(call.getName()))
                        .map(call -> call.getOriginOwner().getName()))
                .isNotEmpty()
                .allMatch(name -> allowed.stream().anyMatch(prefix -> name.startsWith(prefix + ".")));
    }

    @Test
    void onlyTheArrowMethodsUseArrowJava() {
        noClasses()
                .that()
                .haveNameNotMatching(
                        ".*\\.(Firepanda|DataFrame|Session|HeldExport|Arrow(Import|Export|Source|Scans?)|VectorBuffers"
                                + "|SharedBuffers|PoolAllocator)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.arrow.memory..", "org.apache.arrow.vector..", "org.slf4j..")
                .check(CLASSES);
    }

    @Test
    void noPublicSignatureNamesAnInternalType() {
        Stream<JavaClass> api = CLASSES.stream().filter(ArchitectureTest::isApi);
        assertThat(api.flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)))
                .isNotEmpty()
                .allSatisfy(member -> assertThat(member.getAllInvolvedRawTypes())
                        .as(member.getFullName())
                        .noneMatch(type -> type.getPackageName().startsWith("io.firepanda.internal")));
    }

    /** The API gate does not see a static or final method that is inherited from a hidden type. */
    @Test
    void noPublicClassInheritsFromAHiddenType() {
        assertThat(CLASSES.stream().filter(ArchitectureTest::isApi))
                .isNotEmpty()
                .allSatisfy(type -> assertThat(type.getAllClassesSelfIsAssignableTo())
                        .as(type.getName())
                        .allMatch(ArchitectureTest::isApi));
    }

    private static boolean isApi(JavaClass type) {
        return !type.getPackageName().contains(".internal")
                && type.getModifiers().contains(JavaModifier.PUBLIC);
    }

    @Test
    void theTestsRunWithAssertionsAndWithoutOpeningTheJdk() {
        assertThat(Firepanda.class.desiredAssertionStatus()).isTrue();
        assertThat(ManagementFactory.getRuntimeMXBean().getInputArguments())
                .noneMatch(argument -> argument.startsWith("--add-"));
    }
}

package dev.lalian;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The directions between packages that docs/architecture.md draws. */
class ArchitectureTest {
    private static final JavaClasses SERVICE = new ClassFileImporter()
            .importUrl(Lalian.class.getProtectionDomain().getCodeSource().getLocation());

    /** Each package, and those that it stands on. It may also use whatever they may. */
    private static final Map<String, List<String>> STANDS_ON = Map.ofEntries(
            Map.entry("common", List.of()),
            Map.entry("db", List.of("common")),
            Map.entry("format", List.of("common")),
            Map.entry("client", List.of("format")),
            Map.entry("table", List.of("db")),
            Map.entry("access", List.of("db")),
            Map.entry("citus", List.of("table")),
            Map.entry("history", List.of("table")),
            Map.entry("extract", List.of("table", "format")),
            Map.entry("commit", List.of("history", "format", "access")),
            Map.entry("ledger", List.of("commit", "extract")),
            Map.entry("query", List.of("commit")),
            Map.entry("load", List.of("ledger")),
            Map.entry("correction", List.of("load")),
            Map.entry("warehouse", List.of("query")),
            Map.entry("suggest", List.of("extract", "access")),
            Map.entry("erasure", List.of("correction", "warehouse")),
            Map.entry("alert", List.of("ledger")),
            Map.entry("check", List.of("load", "warehouse")),
            Map.entry("definition", List.of("erasure", "alert", "check")),
            Map.entry("backup", List.of("warehouse")),
            Map.entry("demo", List.of("definition")),
            Map.entry("web", List.of("query", "load")),
            Map.entry("admin", List.of("web", "definition", "suggest")));

    @Test
    void packagesUseOnlyThoseBeneathThem() {
        List<String> upwards = SERVICE.stream()
                .filter(type -> !type.isEquivalentTo(Lalian.class))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass()
                        .getBaseComponentType()
                        .getPackageName()
                        .startsWith("dev.lalian."))
                .filter(use ->
                        !isAllowed(use.getOriginClass(), use.getTargetClass().getBaseComponentType()))
                .map(Dependency::getDescription)
                .toList();

        assertThat(upwards).isEmpty();
    }

    @Test
    void onlyControllersWebAndAdminSeeServlets() {
        noClasses()
                .that(describe("are no controllers", type -> !isController(type)))
                .and()
                .resideOutsideOfPackages("dev.lalian.web..", "dev.lalian.admin..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                        "jakarta.servlet..",
                        "org.springframework.web.servlet..",
                        "org.springframework.web.context..",
                        "org.apache.catalina.."))
                .check(SERVICE);
    }

    @Test
    void aFileFormatKnowsNoOtherAndNothingOfHttpOrJdbc() {
        slices().matching("dev.lalian.format.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        alwaysTrue(), resideInAnyPackage("dev.lalian.format.nested..", "dev.lalian.format.columnar.."))
                .check(SERVICE);
        noClasses()
                .that()
                .resideInAPackage("dev.lalian.format.*..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("org.springframework.http..", "org.springframework.jdbc..", "java.sql.."))
                .check(SERVICE);
    }

    @Test
    void theClientUsesNoSpring() {
        noClasses()
                .that()
                .resideInAPackage("dev.lalian.client..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("org.springframework.."))
                .check(SERVICE);
    }

    /** The client's statements go to users' databases, and not to the service's. */
    @Test
    void everyStatementIsWrittenWithSql() {
        Set<String> takingText = Set.of("JdbcClient.sql", "Connection.createStatement", "Connection.prepareStatement");
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.lalian.db..", "dev.lalian.client..")
                .should()
                .accessTargetWhere(describe(
                        "takes SQL as text",
                        (JavaAccess<?> call) ->
                                call.getTargetOwner().getSimpleName().endsWith("JdbcTemplate")
                                        || takingText.contains(
                                                call.getTargetOwner().getSimpleName() + "." + call.getName())))
                .check(SERVICE);
    }

    /** A controller stands above its package. It may use web, and only another controller may use it. */
    private static boolean isAllowed(JavaClass user, JavaClass used) {
        String from = packageOf(user);
        String to = packageOf(used);
        if (isController(used)) {
            return isController(user);
        }
        return reaches(from, to) || (isController(user) && reaches("web", to));
    }

    private static boolean reaches(String from, String to) {
        assertThat(STANDS_ON).containsKey(from);
        return from.equals(to) || STANDS_ON.get(from).stream().anyMatch(below -> reaches(below, to));
    }

    private static boolean isController(JavaClass type) {
        return type.getSimpleName().endsWith("Controller")
                || type.getEnclosingClass()
                        .filter(ArchitectureTest::isController)
                        .isPresent();
    }

    private static String packageOf(JavaClass type) {
        return type.getPackageName().split("\\.", -1)[2];
    }
}

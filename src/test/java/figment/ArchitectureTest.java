package figment;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import figment.project.Project;
import figment.studio.controller.Controllers;
import figment.studio.view.window.MainWindow;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses MAIN_CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("figment");

    private static final List<String> LAYERS_TOP_DOWN = List.of(
            "figment",
            "figment.cli..",
            "figment.studio..",
            "figment.project..",
            "figment.evaluation..",
            "figment.format..",
            "figment.engine..",
            "figment.image..",
            "figment.kernel..",
            "figment.job..");

    @Test
    void eachLayerDependsOnlyOnThoseBelowIt() {
        checkLayers(LAYERS_TOP_DOWN);
    }

    @Test
    void onlyStudioDependsOnJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("figment.studio..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(MAIN_CLASSES);
    }

    @Test
    void engineUsesNoFilesOrThreads() {
        noClasses()
                .that()
                .resideInAnyPackage("figment.engine..", "figment.image..", "figment.kernel..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.nio\\.file\\..*|java\\.io\\.File.*|java\\.lang\\.Thread|java\\.util\\.concurrent\\.(Executor|ForkJoin).*")
                .check(MAIN_CLASSES);
    }

    @Test
    void nothingOpensANetworkConnection() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "javax?\\.net\\.(?!(URI|URL|URLDecoder)$).*|java\\.nio\\.channels\\.\\w*(Socket|Datagram)Channel")
                .orShould()
                .callMethod(URL.class, "openStream")
                .check(MAIN_CLASSES);
    }

    @Test
    void mrfDoesNotDependOnImages() {
        noClasses()
                .that()
                .resideInAPackage("figment.engine.mrf")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("figment.image..", "boofcv..")
                .check(MAIN_CLASSES);
    }

    @ParameterizedTest
    @MethodSource
    void subpackagesDependOnlyOnThoseBelowThem(String parent, String subpackagesTopDown) {
        List<String> names = List.of(subpackagesTopDown.split(" "));
        checkLayers(names.stream().map(name -> parent + "." + name + "..").toList());
        assertThat(MAIN_CLASSES.getPackage(parent).getSubpackages())
                .extracting(JavaPackage::getRelativeName)
                .containsExactlyInAnyOrderElementsOf(names);
    }

    static Stream<Arguments> subpackagesDependOnlyOnThoseBelowThem() {
        return Stream.of(
                arguments("figment.studio", "view controller model task"),
                arguments("figment.project", "workflow storage"),
                arguments("figment.format", "export dataset annotation codec io"),
                arguments(
                        "figment.engine",
                        "borenstein shotton standard matching spi training convnet features boosting shape mrf clustering setting serialization"),
                arguments(
                        "figment.engine.standard", "dense quality boundary autocontext interactive fragment pipeline"));
    }

    /** A root package that holds public API and its implementation subpackages necessarily refer to each other. */
    @Test
    void packagesOtherThanApiRootsFormNoCycles() {
        JavaClasses classes = MAIN_CLASSES.that(
                not(resideInAnyPackage("figment.engine", "figment.format", "figment.image", "figment.project")));
        slices().matching("figment.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void projectFacadeIsNotCalledBack() {
        noClasses()
                .that()
                .resideInAPackage("figment.project..")
                .and()
                .doNotBelongToAnyOf(Project.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Project.class)
                .check(MAIN_CLASSES);
    }

    @Test
    void controllersAndModelHoldNoControls() {
        noClasses()
                .that()
                .resideInAnyPackage("figment.studio.controller..", "figment.studio.model..", "figment.studio.task..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene.control..", "javafx.scene.layout..", "javafx.stage..")
                .check(MAIN_CLASSES);
    }

    @Test
    void onlyMainWindowAmongViewsSeesAllControllers() {
        noClasses()
                .that()
                .resideInAPackage("figment.studio.view..")
                .and()
                .doNotBelongToAnyOf(MainWindow.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Controllers.class)
                .check(MAIN_CLASSES);
    }

    private static void checkLayers(List<String> layersTopDown) {
        for (int layer = 1; layer < layersTopDown.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(layersTopDown.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(layersTopDown.subList(0, layer).toArray(String[]::new))
                    .check(MAIN_CLASSES);
        }
    }
}

package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StateOwnershipTest {
    private static final Map<Class<?>, Class<?>> WRITER_BY_STATE_CLASS = Map.of(
            ProjectState.class, ProjectController.class,
            TrainingState.class, TrainingController.class,
            NavigationState.class, NavigationController.class,
            EditorState.class, SegmentationController.class);

    @Test
    void onlyOwningControllerCallsMutatorsOfStateClass() {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackagesOf(Controllers.class);
        WRITER_BY_STATE_CLASS.forEach((stateClass, writer) -> assertThat(classes.get(stateClass).getMethods().stream()
                        .filter(method -> method.getRawReturnType().isEquivalentTo(void.class))
                        .flatMap(mutator -> mutator.getAccessesToSelf().stream())
                        .<Class<?>>map(
                                access -> access.getOriginOwner().reflect().getNestHost()))
                .as("writers of %s", stateClass.getSimpleName())
                .containsOnly(writer));
    }
}

package figment.studio.view.menu;

import atlantafx.base.theme.Styles;
import figment.project.StrokeScope;
import figment.studio.controller.EditController;
import figment.studio.controller.ModelFileController;
import figment.studio.controller.ReviewController;
import figment.studio.controller.TrainingController;
import figment.studio.controller.UndoController;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.Toolbar;
import figment.studio.view.window.Toolbar.Section;
import java.util.function.BiFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The Train menu: review decisions, training and model files. */
public final class TrainingMenu {
    private TrainingMenu() {}

    public static void installReviewCommands(
            CommandRegistry commands,
            Toolbar toolbar,
            StudioModel model,
            ReviewController reviewController,
            UndoController undoController) {
        ObservableValue<Boolean> hasImage = model.hasImageProperty();
        Command accept = Command.of("_Accept", reviewController::acceptMask)
                .withIcon(Icon.CHECK)
                .withShortcuts("Enter")
                .withHelp("Accept this mask, train on it, and open the most informative image.")
                .enabledWhen(hasImage);
        Command markEmpty = Command.of("_No object", reviewController::markEmpty)
                .withShortcuts("N")
                .withHelp("Accept an empty mask: the object is not in this image.")
                .enabledWhen(hasImage);
        Command skip = Command.of("_Skip", reviewController::skipImage)
                .withShortcuts("S")
                .withHelp("Exclude this image from training and export.")
                .enabledWhen(hasImage);
        commands.add(
                MenuName.TRAIN,
                accept,
                markEmpty,
                skip,
                Command.of("_Reopen this image", undoController::reopenImage)
                        .withShortcuts("U")
                        .enabledWhen(hasImage));

        Node acceptButton = CommandControls.createButton(accept);
        acceptButton.getStyleClass().add(Styles.ACCENT);
        toolbar.add(
                Section.REVIEW,
                CommandControls.createButton(skip),
                CommandControls.createButton(markEmpty),
                acceptButton);
    }

    public static void installTrainingCommands(
            CommandRegistry commands,
            StudioModel model,
            EditController editController,
            TrainingController trainingController) {
        commands.add(
                MenuName.TRAIN,
                Command.of("Use the model's _prediction", editController::applyLatestPrediction)
                        .withShortcuts("Shortcut+P")
                        .enabledWhen(model.hasImageProperty()),
                Command.of("_Train now", trainingController::requestTraining)
                        .withShortcuts("Shortcut+L")
                        .enabledWhen(model.hasProjectProperty()));
        BiFunction<String, StrokeScope, Command> createScopeCommand =
                (name, scope) -> Command.of(name, () -> trainingController.setStrokeScope(scope))
                        .selectedWhen(model.optionsProperty()
                                .map(options -> options.filter(current -> current.strokeScope() == scope)
                                        .isPresent()))
                        .enabledWhen(model.hasProjectProperty());
        commands.add(
                MenuName.TRAIN,
                createScopeCommand.apply("Strokes: _decide automatically", StrokeScope.AUTOMATIC),
                createScopeCommand.apply("Strokes: _only the painted object", StrokeScope.PAINTED_OBJECT),
                createScopeCommand.apply("Strokes: _everything similar", StrokeScope.SIMILAR_OBJECTS));
    }

    public static void installModelFileCommands(
            CommandRegistry commands,
            StudioModel model,
            FileDialogs fileDialogs,
            ModelFileController modelFileController,
            ObservableValue<Boolean> modelFrozen) {
        ObservableValue<Boolean> hasTrainedModel = model.hasTrainedModelProperty();
        Runnable saveModel = () -> fileDialogs
                .chooseFileToSave("Save the model", "model.figment")
                .ifPresent(modelFileController::saveModel);
        Runnable importModel =
                () -> fileDialogs.chooseFileToOpen("Use a model").ifPresent(modelFileController::importModel);
        commands.add(
                MenuName.TRAIN,
                Command.of("_Freeze the model", modelFileController::toggleFrozen)
                        .selectedWhen(modelFrozen)
                        .enabledWhen(
                                modelFrozen.flatMap(frozen -> hasTrainedModel.map(isTrained -> isTrained || frozen))),
                Command.of("Save the _model…", saveModel).enabledWhen(hasTrainedModel),
                Command.of("_Use a model from a file…", importModel).enabledWhen(model.hasProjectProperty()));
    }
}

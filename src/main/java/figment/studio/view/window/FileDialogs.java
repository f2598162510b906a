package figment.studio.view.window;

import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The native file and directory choosers, behind an interface so that tests can replace them. */
public interface FileDialogs {
    Optional<Path> chooseDirectory(String title);

    Optional<Path> chooseFileToOpen(String title);

    Optional<Path> chooseFileToSave(String title, String suggestedName);

    static FileDialogs of(Window owner) {
        return new FileDialogs() {
            private final InitialDirectory initialDirectory =
                    new InitialDirectory(Path.of(System.getProperty("user.home")));

            @Override
            public Optional<Path> chooseDirectory(String title) {
                DirectoryChooser chooser = new DirectoryChooser();
                chooser.setTitle(title);
                initialDirectory.get().ifPresent(chooser::setInitialDirectory);
                return initialDirectory.recordSelection(chooser.showDialog(owner));
            }

            @Override
            public Optional<Path> chooseFileToOpen(String title) {
                FileChooser chooser = new FileChooser();
                chooser.setTitle(title);
                initialDirectory.get().ifPresent(chooser::setInitialDirectory);
                return initialDirectory.recordSelection(chooser.showOpenDialog(owner));
            }

            @Override
            public Optional<Path> chooseFileToSave(String title, String suggestedName) {
                FileChooser chooser = new FileChooser();
                chooser.setTitle(title);
                chooser.setInitialFileName(suggestedName);
                initialDirectory.get().ifPresent(chooser::setInitialDirectory);
                return initialDirectory.recordSelection(chooser.showSaveDialog(owner));
            }
        };
    }
}

package figment.studio;

import figment.studio.view.window.FileDialogs;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;

/** File dialogs that return paths from a queue, and act as cancelled when it is empty. */
public record FakeFileDialogs(Queue<Path> responses) implements FileDialogs {
    @Override
    public Optional<Path> chooseDirectory(String title) {
        return Optional.ofNullable(responses.poll());
    }

    @Override
    public Optional<Path> chooseFileToOpen(String title) {
        return chooseDirectory(title);
    }

    @Override
    public Optional<Path> chooseFileToSave(String title, String suggestedName) {
        return chooseDirectory(title);
    }
}

package figment.project;

import figment.format.FileException;
import java.nio.file.Path;

/** Receives save events, on the thread that is saving. */
public interface SaveListener {
    /** Called when the first edit has created the project directory. */
    default void onCreated(Path directory) {}

    /** Called when a save fails. The changes stay in memory, and the save is retried every few seconds. */
    default void onFailure(FileException failure) {}

    /** Called when all changes have been saved after a failure. */
    default void onRecovery() {}
}

package figment.project.workflow;

import figment.format.FileException;
import java.nio.file.Path;

/** Thrown when an output file exists and overwriting was not requested. */
public final class OutputExistsException extends FileException {
    private static final long serialVersionUID = 1;

    public OutputExistsException(Path file) {
        this(file, "exists already");
    }

    OutputExistsException(Path file, String problem) {
        super(file, problem);
    }
}

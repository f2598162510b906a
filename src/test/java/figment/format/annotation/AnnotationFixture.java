package figment.format.annotation;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Dataset;
import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.TestFiles;
import figment.image.Mask;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** A directory with the 64 by 48 image {@code images/0.png}, and annotation files in {@code labels}. */
record AnnotationFixture(Path root) {
    AnnotationFixture {
        TestFiles.writeImages(root.resolve("images"), 1);
    }

    static Mask createMask(BiPredicate<Integer, Integer> isObject) {
        return Mask.where(TestFiles.createPlane(TestFiles.SIZE, (x, y) -> isObject.test(x, y) ? 255 : 0));
    }

    static Mask createBoxMask(int left, int top, int right, int bottom) {
        return createMask((x, y) -> x >= left && x < right && y >= top && y < bottom);
    }

    static Reading selectLabel(String label) {
        return Reading.UNDECIDED.with(ImportOption.LABEL, label);
    }

    AnnotationFixture write(String name, String text) {
        TestFiles.write(root.resolve("labels").resolve(name).normalize(), text);
        return this;
    }

    /** Writes JSON in which apostrophes stand for quotation marks. */
    AnnotationFixture writeJson(String name, String text) {
        return write(name, text.replace('\'', '"'));
    }

    Dataset read(Reading reading) {
        return Dataset.of(
                List.of(NamedFile.of(root.resolve("images/0.png"))), root.resolve("labels"), reading, Job.serial());
    }

    Mask readMask() {
        return readMask(Reading.UNDECIDED);
    }

    Mask readMask(Reading reading) {
        Dataset dataset = read(reading);
        assertThat(dataset.failures()).isEmpty();
        assertThat(dataset.examples()).hasSize(1);
        return dataset.examples().getFirst().mask();
    }

    /** Returns the messages of an import that must give no mask. */
    String readFailure() {
        Dataset dataset = read(Reading.UNDECIDED);
        assertThat(dataset.getAllExamples()).isEmpty();
        return dataset.failures().stream().map(FileException::getMessage).collect(Collectors.joining("\n"));
    }
}

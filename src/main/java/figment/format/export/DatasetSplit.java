package figment.format.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.io.Json;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Divides a dataset into a training and a validation split, which are stored as lists with one image per line. */
final class DatasetSplit {
    private static final int BUCKET_COUNT = 5;

    /** The line boundaries of Python's {@code str.splitlines}. */
    private static final Pattern LINE_BREAK = Pattern.compile("[\\v\\x1C-\\x1E]");

    private DatasetSplit() {}

    /**
     * The partial record of an image.
     *
     * @param line the image's line in a list
     * @param bucket a hash of the image's name; bucket 0 is the validation split
     */
    record Member(
            @JsonProperty("name") String line,
            @JsonProperty("lot") int bucket,
            @JsonProperty("checked") boolean isChecked) {}

    static Exporter.Output<ExportItem> createPartialRecord(Exporter.Target target, String line) {
        if (LINE_BREAK.matcher(line).find()) {
            throw new FileException(
                    target.image().file(),
                    "has a line break in its name, which " + target.format().title() + " cannot list");
        }
        int bucket = HexFormat.fromHexDigits(Disk.computeHash(target.image().name()), 0, 7) % BUCKET_COUNT;
        return new Exporter.Output<>(
                target.getPartialRecordName(),
                item -> Json.toCompactContent(new Member(line, bucket, item.isChecked())));
    }

    static List<Member> readMembers(List<Path> partialFiles) {
        return partialFiles.stream()
                .map(file -> Exporter.readPartialRecord(file, Member.class))
                .toList();
    }

    static Disk.Content formatTrainingList(List<Path> partialFiles) {
        return formatSplit(readMembers(partialFiles), member -> member.bucket() != 0);
    }

    static Disk.Content formatValidationList(List<Path> partialFiles) {
        return formatSplit(readMembers(partialFiles), member -> member.bucket() == 0);
    }

    /** Assignments are stable as the dataset grows, except that an empty split receives the first image. */
    private static Disk.Content formatSplit(List<Member> members, Predicate<Member> isInSplit) {
        List<Member> split = members.stream().filter(isInSplit).toList();
        if (split.isEmpty()) split = members.subList(0, 1);
        else if (split.size() == members.size() && members.size() > 1) split = members.subList(1, members.size());
        return formatLines(split.stream().map(Member::line));
    }

    static Disk.Content formatLines(Stream<String> lines) {
        return Disk.Content.of(lines.map(line -> line + "\n").collect(Collectors.joining()));
    }
}

package figment.format.io;

import figment.format.Disk;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Locale-independent CSV formatting. */
public final class Csv {
    private static final MathContext PRECISION = new MathContext(9);

    private Csv() {}

    /** Formats a table whose cells are numbers or text. A table that is not ASCII starts with a byte order mark,
     * without which Excel does not decode it as UTF-8. */
    public static Disk.Content formatTable(List<String> header, List<List<?>> rows) {
        String table = Stream.<List<?>>concat(Stream.of(header), rows.stream())
                .map(row -> row.stream()
                        .map(cell -> cell instanceof Number number
                                ? formatNumbers(number.doubleValue())
                                : escapeText(cell.toString()))
                        .collect(Collectors.joining(",", "", "\n")))
                .collect(Collectors.joining());
        return Disk.Content.of(table.chars().allMatch(character -> character < 0x80) ? table : "\uFEFF" + table);
    }

    /** Formats comma-separated cells with 9 significant digits. Non-finite values become empty cells. */
    public static String formatNumbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Double.isFinite(value)
                        ? BigDecimal.valueOf(value)
                                .round(PRECISION)
                                .stripTrailingZeros()
                                .toPlainString()
                        : "")
                .collect(Collectors.joining(","));
    }

    /**
     * Quotes a cell if necessary. Prefixes an apostrophe to prevent formula injection, because spreadsheets evaluate
     * formulas even in quoted cells.
     */
    public static String escapeText(String value) {
        String neutralized = value.replaceFirst("^(?=\\s*[=+\\-@]|[\\t\\r])", "'");
        return neutralized.matches("[^\",;\\p{Cc}]*") ? neutralized : '"' + neutralized.replace("\"", "\"\"") + '"';
    }
}

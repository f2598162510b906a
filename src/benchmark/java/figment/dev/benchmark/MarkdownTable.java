package figment.dev.benchmark;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints Markdown tables, a row at a time. */
final class MarkdownTable {
    private MarkdownTable() {}

    /** Starts a table with a left-aligned first column and right-aligned others. */
    static void printHeader(Object... titles) {
        System.out.println();
        printRow(titles);
        System.out.println("|---|" + "--:|".repeat(titles.length - 1));
    }

    static void printRow(Object... cells) {
        System.out.println(Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }

    /** Formats about three significant digits, or an empty string for NaN. */
    static String formatNumber(double value) {
        return Double.isNaN(value) ? "" : format(value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    static String boldIf(String text, boolean isBold) {
        return isBold ? "**" + text + "**" : text;
    }
}

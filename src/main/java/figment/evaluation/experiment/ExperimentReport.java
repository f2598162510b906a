package figment.evaluation.experiment;

import figment.evaluation.HtmlPageBuilder;
import figment.format.Disk;
import figment.format.io.Csv;
import java.util.ArrayList;
import java.util.List;

/** The output of an experiment: an HTML page and a CSV table of the underlying values. */
public final class ExperimentReport {
    private final HtmlPageBuilder page;
    private final List<String> columns;
    private final List<List<?>> rows = new ArrayList<>();

    ExperimentReport(String title, ExperimentData data, String... columns) {
        page = new HtmlPageBuilder(title + ": " + data.name());
        this.columns = List.of(columns);
    }

    void addRow(Object... cells) {
        rows.add(List.of(cells));
    }

    public HtmlPageBuilder page() {
        return page;
    }

    public Disk.Content toCsv() {
        return Csv.formatTable(columns, rows);
    }
}

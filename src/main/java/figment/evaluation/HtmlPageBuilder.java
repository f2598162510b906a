package figment.evaluation;

import figment.format.Disk;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** Builds a self-contained HTML page by appending elements. All text is escaped, and images are embedded. */
public final class HtmlPageBuilder {
    private static final String STYLE = """
            :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
            body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
            h2 { margin-top: 2.5rem; }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
            th, td { padding: .25rem .9rem; border-bottom: 1px solid #8884; text-align: right; }
            th:first-child, td:first-child { text-align: left; padding-left: 0; }
            svg { max-width: 100%; height: auto; font-size: 12px; margin: .5rem 1rem 0 0; }
            .gallery { display: flex; flex-wrap: wrap; gap: 1rem; align-items: end; }
            figure { margin: 0; }
            figcaption { font-size: 13px; width: 0; min-width: 100%; overflow-wrap: anywhere; white-space: pre-line; }
            img { display: block; max-width: 100%; }
            """;

    private final StringBuilder html = new StringBuilder();

    public HtmlPageBuilder(String title) {
        html.append("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
                .append("<meta name=\"viewport\" content=\"width=device-width\">\n")
                .append("<style>\n" + STYLE + "</style>\n");
        addElement("title", title).addElement("h1", title);
    }

    public HtmlPageBuilder addHeading(String text) {
        return addElement("h2", text);
    }

    public HtmlPageBuilder addParagraph(String text) {
        return addElement("p", text);
    }

    public HtmlPageBuilder addTable(List<String> header, List<List<String>> rows) {
        html.append("<table>\n<tr>");
        header.forEach(cell -> addElement("th", cell));
        for (List<String> row : rows) {
            html.append("<tr>");
            row.forEach(cell -> addElement("td", cell));
        }
        html.append("</table>\n");
        return this;
    }

    public HtmlPageBuilder addChart(SvgChart chart) {
        html.append(chart.toSvg());
        return this;
    }

    public HtmlPageBuilder addGallery(List<Figure> figures) {
        html.append("<div class=\"gallery\">\n");
        for (Figure figure : figures) {
            html.append("<figure><img alt=\"\" src=\"data:image/png;base64,")
                    .append(Base64.getEncoder().encodeToString(figure.png().toBytes()))
                    .append("\">");
            addElement("figcaption", figure.caption());
            html.append("</figure>\n");
        }
        html.append("</div>\n");
        return this;
    }

    private HtmlPageBuilder addElement(String tag, String text) {
        html.append('<')
                .append(tag)
                .append('>')
                .append(escape(text))
                .append("</")
                .append(tag)
                .append(">\n");
        return this;
    }

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Formats a score with three decimals, independent of the locale. */
    public static String formatScore(double score) {
        return String.format(Locale.ROOT, "%.3f", score);
    }

    public Disk.Content toContent() {
        return Disk.Content.of(html + "</html>\n");
    }

    /** A PNG image with a caption. */
    public record Figure(Disk.Content png, String caption) {}
}

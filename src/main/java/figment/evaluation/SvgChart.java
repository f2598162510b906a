package figment.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** An SVG chart of line, scatter and histogram series on linear axes. The axis ranges fit the data. */
public final class SvgChart {
    private static final int WIDTH = 520;
    private static final int HEIGHT = 320;
    private static final int LEFT = 58;
    private static final int RIGHT = WIDTH - 24;
    private static final int BOTTOM = HEIGHT - 42;
    private static final int LEGEND_ROW_HEIGHT = 16;

    /** Okabe and Ito's colorblind-safe palette. */
    private static final List<String> COLORS =
            List.of("#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#d55e00");

    private final String xLabel;
    private final String yLabel;
    private final List<Series> series = new ArrayList<>();

    public SvgChart(String xLabel, String yLabel) {
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    /** Adds a polyline. A series with an empty {@code name} is omitted from the legend. */
    public SvgChart addLine(String name, double[] xs, double[] ys) {
        series.add(new Series(name, xs, ys, Style.LINE));
        return this;
    }

    public SvgChart addScatter(String name, double[] xs, double[] ys) {
        series.add(new Series(name, xs, ys, Style.SCATTER));
        return this;
    }

    /**
     * Adds a histogram of {@code binCount} equal bins over [min, max]. Values out of range count in the nearest bin.
     */
    public SvgChart addHistogram(String name, double[] values, double min, double max, int binCount) {
        double[] xs = new double[2 * binCount + 2];
        double[] ys = new double[xs.length];
        for (int edge = 0; edge <= binCount; edge++)
            Arrays.fill(xs, 2 * edge, 2 * edge + 2, min + (max - min) * edge / binCount);
        for (double value : values) {
            int bin = Math.clamp((long) ((value - min) / (max - min) * binCount), 0, binCount - 1);
            ys[2 * bin + 2] = ++ys[2 * bin + 1];
        }
        series.add(new Series(name, xs, ys, Style.AREA));
        return this;
    }

    String toSvg() {
        List<Series> namedSeries =
                series.stream().filter(item -> !item.name.isEmpty()).toList();
        Axis xAxis = Axis.of(series.stream().flatMapToDouble(item -> Arrays.stream(item.xs)), LEFT, RIGHT);
        int top = 12 + LEGEND_ROW_HEIGHT * Math.ceilDiv(namedSeries.size(), 2);
        Axis yAxis = Axis.of(series.stream().flatMapToDouble(item -> Arrays.stream(item.ys)), BOTTOM, top);
        StringBuilder svg = new StringBuilder(format(
                "<svg width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d' fill='currentColor'>\n", WIDTH, HEIGHT));
        for (double tick : xAxis.computeTicks()) {
            svg.append(format("<path d='M%.1f %dV%d' stroke='#8884'/>", xAxis.toPixel(tick), BOTTOM, top));
            svg.append(formatText(xAxis.toPixel(tick), BOTTOM + 16, "middle", xAxis.formatTick(tick)));
        }
        for (double tick : yAxis.computeTicks()) {
            svg.append(format("<path d='M%d %.1fH%d' stroke='#8884'/>", LEFT, yAxis.toPixel(tick), RIGHT));
            svg.append(formatText(LEFT - 6, yAxis.toPixel(tick) + 4, "end", yAxis.formatTick(tick)));
        }
        svg.append(formatText((LEFT + RIGHT) / 2.0, HEIGHT - 6, "middle", xLabel));
        svg.append("<g transform='rotate(-90)'>" + formatText(-(BOTTOM + top) / 2.0, 12, "middle", yLabel) + "</g>");
        for (int i = 0; i < series.size(); i++) {
            String color = COLORS.get(i % COLORS.size());
            svg.append(series.get(i).toSvg(xAxis, yAxis, color));
            int legendIndex = namedSeries.indexOf(series.get(i));
            if (legendIndex < 0) continue;
            int x = LEFT + legendIndex % 2 * (RIGHT - LEFT) / 2;
            int y = LEGEND_ROW_HEIGHT * (legendIndex / 2 + 1);
            svg.append(format("<path d='M%d %dh14' stroke='%s' stroke-width='4'/>", x, y - 4, color));
            svg.append(formatText(x + 20, y, "start", series.get(i).name));
        }
        return svg + "</svg>\n";
    }

    private static String formatText(double x, double y, String anchor, String text) {
        return format(
                "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y, anchor, HtmlPageBuilder.escape(text));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private enum Style {
        LINE,
        SCATTER,
        AREA
    }

    private record Series(String name, double[] xs, double[] ys, Style style) {
        String toSvg(Axis xAxis, Axis yAxis, String color) {
            StringBuilder path = new StringBuilder();
            for (int i = 0; i < xs.length; i++) {
                boolean startsSubpath = i == 0 || style == Style.SCATTER;
                path.append(format(
                        startsSubpath ? "M%.1f %.1fh0" : "L%.1f %.1f", xAxis.toPixel(xs[i]), yAxis.toPixel(ys[i])));
            }
            return format(
                    "<path d='%s' stroke='%s' stroke-width='%d' stroke-linecap='round' fill='%s' fill-opacity='.35'/>\n",
                    path, color, style == Style.SCATTER ? 5 : 2, style == Style.AREA ? color : "none");
        }
    }

    /**
     * A linear axis from {@code firstTick * step} to {@code lastTick * step}, mapped to a pixel range. Integer data get
     * integer ticks.
     */
    private record Axis(long firstTick, long lastTick, double step, double startPixel, double endPixel) {
        static Axis of(DoubleStream values, double startPixel, double endPixel) {
            double[] data = values.toArray();
            var range = Arrays.stream(data).summaryStatistics();
            double span = range.getMax() > range.getMin() ? range.getMax() - range.getMin() : 1;
            double unit = Math.pow(10, Math.floor(Math.log10(span / 2)));
            double step = unit * (span / unit > 14 ? 5 : span / unit > 6 ? 2 : 1);
            if (Arrays.stream(data).allMatch(value -> value == Math.rint(value))) step = Math.max(1, step);
            long firstTick = (long) Math.floor(range.getMin() / step + 1e-9);
            return new Axis(
                    firstTick,
                    Math.max(firstTick + 1, (long) Math.ceil(range.getMax() / step - 1e-9)),
                    step,
                    startPixel,
                    endPixel);
        }

        double[] computeTicks() {
            return LongStream.rangeClosed(firstTick, lastTick)
                    .mapToDouble(tick -> tick * step)
                    .toArray();
        }

        double toPixel(double value) {
            return startPixel + (endPixel - startPixel) * (value / step - firstTick) / (lastTick - firstTick);
        }

        /** Formats a tick with as many decimals as {@code step} has. */
        String formatTick(double tick) {
            return format("%." + (int) Math.max(0, Math.ceil(-Math.log10(step) - 1e-9)) + "f", tick);
        }
    }
}

package figment.studio.view.control;

import figment.engine.setting.Setting;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.image.Size;
import java.math.BigDecimal;

/** Formats the names and numbers that the window displays. The output does not depend on the locale. */
public final class DisplayFormats {
    private DisplayFormats() {}

    public static String formatName(ShapePrototype shape, ShapeDictionary dictionary) {
        if (!dictionary.isUniform(shape)) return "Shape " + (shape.index() + 1);
        return shape.index() == dictionary.getAllObjectShape().index() ? "All object" : "All background";
    }

    /** Returns the shape's name and, unless the shape is uniform, its shift as {@code (x, y)}. */
    public static String formatName(Hypothesis hypothesis, ShapeDictionary dictionary) {
        String name = formatName(hypothesis.shape(), dictionary);
        return dictionary.isUniform(hypothesis.shape())
                ? name
                : name + " (" + hypothesis.shift().x() + ", "
                        + hypothesis.shift().y() + ")";
    }

    /** Returns the constant's name in lower case with hyphens, such as "north-east". */
    public static String formatName(Enum<?> constant) {
        return Setting.formatValue(constant);
    }

    /** Returns "A" for node 0, "B" for node 1, and so on. */
    public static String formatNodeLetter(int node) {
        return Character.toString('A' + node);
    }

    /**
     * Rounds to a fixed number of decimal places. Avoids {@link String#format}, which is several times slower, because
     * dragging the iteration slider formats dozens of values per frame.
     */
    public static String formatDecimal(double value, int decimalPlaces) {
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimalPlaces)), decimalPlaces)
                .toPlainString();
    }

    public static String formatPercent(double fraction) {
        return formatDecimal(100 * fraction, 1) + " %";
    }

    public static String formatWholePercent(double fraction) {
        return Math.round(100 * fraction) + " %";
    }

    public static String formatSize(Size size) {
        return size.width() + " × " + size.height();
    }

    /** Formats the value with an explicit sign and two decimal places. */
    public static String formatSigned(double value) {
        String text = formatDecimal(value, 2);
        return text.startsWith("-") ? text : "+" + text;
    }

    /** Returns the caption above the thumbnails of the shape's cluster members. */
    public static String describeShapeOrigin(ShapePrototype shape, ShapeDictionary dictionary) {
        String name = formatName(shape, dictionary);
        if (shape.members().isEmpty()) return name + " is built in and has no training patches.";
        return name + " is the mean of " + shape.memberCount()
                + " patches of accepted masks. Click one to open its image.";
    }
}

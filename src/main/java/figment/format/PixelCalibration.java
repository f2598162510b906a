package figment.format;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.io.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The physical size of a pixel, in a unit such as {@code mm}. */
public record PixelCalibration(
        @JsonProperty("pixelWidth") double pixelWidth,
        @JsonProperty("pixelHeight") double pixelHeight,
        @JsonProperty("unit") String unit) {
    private static final Pattern LENGTH_PATTERN = Pattern.compile("(\\d*[.,]?\\d+(?:[eE]-?\\d+)?)\\h*(\\p{L}+)");

    public PixelCalibration {
        if (!(pixelWidth > 0 && pixelHeight > 0 && Double.isFinite(pixelWidth * pixelHeight))) {
            throw new IllegalArgumentException("the pixel width and height must be positive and finite, but are "
                    + pixelWidth + " and " + pixelHeight);
        }
        if (Json.requireKey(unit, "unit").isBlank()) throw new IllegalArgumentException("'unit' must not be blank");
    }

    /**
     * Calibrates square pixels from a reference line.
     *
     * @param pixelLength the line's length in pixels
     * @param physicalLength the line's length as user input, such as {@code 2.5 mm}
     */
    public static PixelCalibration ofLine(double pixelLength, String physicalLength) {
        Matcher matcher = LENGTH_PATTERN.matcher(physicalLength.strip());
        if (!matcher.matches())
            throw new IllegalArgumentException("'" + physicalLength + "' is not a number and a unit, such as 2.5 mm");
        if (matcher.group(1).matches("[1-9]\\d{0,2},\\d{3}")) {
            throw new IllegalArgumentException("the comma in '" + physicalLength
                    + "' may separate thousands or decimals; use a decimal point or no separator");
        }
        double pixelSize = Double.parseDouble(matcher.group(1).replace(',', '.')) / pixelLength;
        return new PixelCalibration(pixelSize, pixelSize, matcher.group(2));
    }
}

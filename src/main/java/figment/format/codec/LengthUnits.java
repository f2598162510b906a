package figment.format.codec;

import figment.format.PixelCalibration;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;

/** Normalizes and converts the length units of ImageJ and OME metadata. */
final class LengthUnits {
    private LengthUnits() {}

    /** Returns a calibration in the unit of the width, or nothing unless both values are lengths in related units. */
    static Optional<PixelCalibration> createCalibration(
            double width, String widthUnit, double height, String heightUnit) {
        String unit = normalize(widthUnit);
        double convertedHeight = convert(height, heightUnit, unit);
        boolean isValid = width > 0 && convertedHeight > 0 && Double.isFinite(width * convertedHeight);
        return isValid && !unit.matches("(?i)|pixels?|px|reference frame")
                ? Optional.of(new PixelCalibration(width, convertedHeight, unit))
                : Optional.empty();
    }

    /** Returns NaN if the units differ and either is not a known length. */
    static double convert(double length, String fromUnit, String toUnit) {
        String from = normalize(fromUnit), to = normalize(toUnit);
        return from.equals(to) ? length : length * getPicometers(from) / getPicometers(to);
    }

    private static String normalize(String unit) {
        // NFKC maps the micro sign to the Greek mu, and the angstrom sign to the letter.
        String name = Normalizer.normalize(unit.strip(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        if (name.matches("[uμ]m|microns?|micromet(er|re)s?")) return "µm";
        return name.matches("å|[aå]ngstr[oö]ms?") ? "Å" : unit.strip();
    }

    private static double getPicometers(String unit) {
        return switch (unit) {
            case "pm" -> 1;
            case "Å" -> 1e2;
            case "nm", "nanometer" -> 1e3;
            case "µm" -> 1e6;
            case "mm", "millimeter" -> 1e9;
            case "cm", "centimeter" -> 1e10;
            case "in", "inch", "inches" -> 2.54e10;
            case "dm" -> 1e11;
            case "m", "meter" -> 1e12;
            case "km" -> 1e15;
            default -> Double.NaN;
        };
    }
}

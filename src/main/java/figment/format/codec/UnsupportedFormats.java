package figment.format.codec;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.imageio.stream.ImageInputStream;

/** Identifies image formats that Figment does not read, by signature or extension, and says how to convert them. */
public final class UnsupportedFormats {
    static final String RAW_ADVICE = "develop to JPEG or TIFF, as with darktable or RawTherapee";

    private static final String PHOTO_ADVICE =
            "convert to JPEG or PNG, as with ImageMagick's 'magick mogrify -format jpg'";
    private static final String LOSSLESS_ADVICE =
            "convert to PNG or TIFF, as with ImageMagick's 'magick mogrify -format tif'";
    private static final String MICROSCOPY_ADVICE = "convert to TIFF, as with Fiji or Bio-Formats' bfconvert";
    private static final int SIGNATURE_LENGTH = 512;

    /** A format; {@code signature} is a regular expression for its first bytes as ISO 8859-1, or empty if unknown. */
    private record Format(String name, String extensions, String signature, String advice) {}

    private static final List<Format> FORMATS = List.of(
            new Format("AVIF", "avif", "....ftypavi[fs]", PHOTO_ADVICE),
            new Format("HEIC", "heic heif", "....ftyp(he[iv][cxms]|m[is]f1)", PHOTO_ADVICE),
            new Format("JPEG XL", "jxl", "\\xFF\\x0A|\\x00{3}\\x0CJXL ", PHOTO_ADVICE),
            new Format("JPEG 2000", "jp2 j2k", "\\xFF\\x4F\\xFF\\x51|\\x00{3}\\x0CjP  ", LOSSLESS_ADVICE),
            new Format("JPEG XR", "jxr", "II\\xBC", LOSSLESS_ADVICE),
            new Format("PSD", "psd", "8BPS", LOSSLESS_ADVICE),
            new Format("Netpbm", "ppm pgm pbm pnm pfm", "P[1-7Ff]\\s", LOSSLESS_ADVICE),
            new Format("OpenEXR", "exr", "v/1\\x01", LOSSLESS_ADVICE),
            new Format("TGA", "tga", "", LOSSLESS_ADVICE),
            new Format("PDF", "", "%PDF-", LOSSLESS_ADVICE),
            new Format("SVG", "", "\\s*(<\\?xml.*)?<svg", LOSSLESS_ADVICE),
            new Format(
                    "camera raw",
                    "raw dng cr2 cr3 nef arw orf raf rw2 pef",
                    "....ftypcrx |FUJIFILM|IIRO|IIU",
                    RAW_ADVICE),
            new Format("CZI", "czi", "ZISRAWFILE", MICROSCOPY_ADVICE),
            new Format("ND2", "nd2", "\\xDA\\xCE\\xBE\\x0A", MICROSCOPY_ADVICE),
            new Format("LIF", "lif", "p\\x00{3}....\\*", MICROSCOPY_ADVICE),
            new Format("DICOM", "dcm", ".{128}DICM", MICROSCOPY_ADVICE),
            new Format("FITS", "fits", "SIMPLE  =", MICROSCOPY_ADVICE),
            new Format("MRC", "mrc", ".{208}MAP ", MICROSCOPY_ADVICE),
            new Format("NIfTI", "nii", ".{344}n\\+1", MICROSCOPY_ADVICE),
            new Format("HDF5", "ims", "\\x89HDF", MICROSCOPY_ADVICE),
            new Format("microscope", "lsm oib oir vsi svs ndpi dm3 dm4", "", MICROSCOPY_ADVICE));

    private UnsupportedFormats() {}

    static Optional<String> findAdvice(String extension) {
        return FORMATS.stream()
                .filter(format -> !extension.isEmpty()
                        && List.of(format.extensions().split(" ", -1)).contains(extension))
                .map(Format::advice)
                .findFirst();
    }

    /** Returns why a stream that no decoder recognizes cannot be read. The content overrides {@code fileName}. */
    public static String describeProblem(ImageInputStream in, String fileName) throws IOException {
        byte[] bytes = new byte[SIGNATURE_LENGTH];
        in.seek(0);
        int length = in.read(bytes);
        if (length <= 0) return "is empty";
        String start = new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
        String extension = ImageExtensions.getExtension(fileName);
        return FORMATS.stream()
                .filter(format -> !format.signature().isEmpty()
                        && Pattern.compile(format.signature(), Pattern.DOTALL)
                                .matcher(start)
                                .lookingAt())
                .findFirst()
                .map(format -> format.name() + "; " + format.advice())
                .or(() -> findAdvice(extension).map(advice -> extension.toUpperCase(Locale.ROOT) + "; " + advice))
                .map(text -> "Figment does not read " + text)
                .orElse("is not a JPEG, PNG, TIFF, WebP, BMP or GIF image");
    }
}

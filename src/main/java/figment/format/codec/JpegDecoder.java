package figment.format.codec;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Decodes JPEG. The ImageIO reader always applies an ICC profile, so it is hidden when stored samples are requested. */
final class JpegDecoder extends ImageDecoder {
    private static final int MARKER_PREFIX = 0xFF;
    private static final int START_OF_SCAN = 0xDA;
    private static final int APP2 = 0xE2;
    private static final byte APP15 = (byte) 0xEF;
    private static final String PROFILE_IDENTIFIER = "ICC_PROFILE\0";
    private static final int MAX_PROFILE_SEGMENT_COUNT = 255;
    private static final String ADVICE =
            "convert it to PNG or TIFF, as with ImageMagick's 'magick mogrify -format png'";

    /** Patches that turn each ICC profile segment into an application segment that readers skip. */
    private final Map<Long, Byte> profilePatches = new HashMap<>();

    private int componentCount;
    private boolean isLossless;

    JpegDecoder(Source source) throws IOException {
        super(source);
        long position = 2;
        for (in.seek(position); in.read() == MARKER_PREFIX; in.seek(position)) {
            int marker = in.readUnsignedByte();
            if (marker == START_OF_SCAN) break;
            if (marker == MARKER_PREFIX) {
                position++;
                continue;
            }
            int length = in.readUnsignedShort();
            readSegment(marker, position + 1);
            position += 2 + length;
        }
        in.seek(0);
    }

    private void readSegment(int marker, long markerPosition) throws IOException {
        switch (marker) {
            case 0xC0, 0xC1, 0xC2, 0xC3 -> {
                isLossless = marker == 0xC3;
                if (in.readUnsignedByte() == 12 && !isLossless)
                    throw createUnsupportedException("a 12-bit JPEG", ADVICE);
                in.skipBytes(4);
                componentCount = in.readUnsignedByte();
            }
            case 0xC5, 0xC6, 0xC7 -> throw createUnsupportedException("a hierarchical JPEG", ADVICE);
            case 0xC9, 0xCA, 0xCB, 0xCD, 0xCE, 0xCF ->
                throw createUnsupportedException("a JPEG with arithmetic coding", ADVICE);
            case 0xF7 -> throw createUnsupportedException("a JPEG-LS image", ADVICE);
            case APP2 -> {
                byte[] identifier = new byte[PROFILE_IDENTIFIER.length()];
                in.readFully(identifier);
                if (new String(identifier, StandardCharsets.ISO_8859_1).equals(PROFILE_IDENTIFIER)
                        && profilePatches.size() < MAX_PROFILE_SEGMENT_COUNT) profilePatches.put(markerPosition, APP15);
            }
            default -> {}
        }
    }

    @Override
    DecodedRaster decodeStored(Request request) throws IOException {
        // CMYK is measured as RGB, and needs its profile for the conversion.
        if (!request.isForDisplay() && componentCount == 3 && !profilePatches.isEmpty())
            reader.setInput(new PatchedImageInputStream(in, profilePatches), false, true);
        return DecodedRaster.of(readImage(0, request.subsampling()), !isLossless);
    }
}

package figment.format.codec;

import figment.format.ImageFile;
import figment.image.BoundingBox;
import figment.image.Size;
import java.io.IOException;
import javax.imageio.metadata.IIOMetadata;
import org.w3c.dom.Element;

/** Decodes one frame of a GIF file, as a browser displays it. */
final class GifDecoder extends AnimationDecoder {
    private final int frameIndex;

    GifDecoder(Source source, int selectedPage) throws IOException {
        super(source);
        frameIndex = resolvePageIndex(reader.getNumImages(true), selectedPage);
    }

    /** Returns the logical screen size, which some writers leave smaller than the first frame. */
    @Override
    public Size readStoredSize() throws IOException {
        Element screen = getElement(reader.getStreamMetadata(), "LogicalScreenDescriptor");
        BoundingBox firstFrame = readFrame(0).bounds();
        return ImageFile.validateSize(
                file,
                Math.max(getInteger(screen, "logicalScreenWidth"), firstFrame.right()),
                Math.max(getInteger(screen, "logicalScreenHeight"), firstFrame.bottom()));
    }

    @Override
    Frame readFrame(int index) throws IOException {
        IIOMetadata metadata = reader.getImageMetadata(index);
        Element descriptor = getElement(metadata, "ImageDescriptor");
        return new Frame(
                new BoundingBox(
                        getInteger(descriptor, "imageLeftPosition"),
                        getInteger(descriptor, "imageTopPosition"),
                        getInteger(descriptor, "imageWidth"),
                        getInteger(descriptor, "imageHeight")),
                true,
                switch (getElement(metadata, "GraphicControlExtension").getAttribute("disposalMethod")) {
                    case "restoreToBackgroundColor" -> Disposal.CLEAR;
                    case "restoreToPrevious" -> Disposal.RESTORE_PREVIOUS;
                    default -> Disposal.KEEP;
                });
    }

    @Override
    DecodedRaster decodeStored(Request request) throws IOException {
        return DecodedRaster.of(compositeFrames(frameIndex), false);
    }

    private static Element getElement(IIOMetadata metadata, String name) {
        Element root = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        return (Element) root.getElementsByTagName(name).item(0);
    }

    private static int getInteger(Element element, String attribute) {
        return Integer.parseInt(element.getAttribute(attribute));
    }
}

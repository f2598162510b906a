package figment.format.codec;

import figment.format.Disk;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes a looping animated GIF. Frames are requested one at a time, so only one is in memory. */
public final class AnimatedGif {
    private AnimatedGif() {}

    public static Disk.Content of(int frameCount, IntFunction<Frame> frames) {
        return out -> {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
            try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
                writer.setOutput(stream);
                writer.prepareWriteSequence(null);
                for (int index = 0; index < frameCount; index++) {
                    Frame frame = frames.apply(index);
                    writer.writeToSequence(
                            new IIOImage(frame.image(), null, createMetadata(writer, frame, index == 0)), null);
                }
                writer.endWriteSequence();
            } finally {
                writer.dispose();
            }
        };
    }

    private static IIOMetadata createMetadata(ImageWriter writer, Frame frame, boolean isFirstFrame)
            throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(frame.image()), null);
        IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(createNode(
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod",
                        "none",
                        "userInputFlag",
                        "FALSE",
                        "transparentColorFlag",
                        "FALSE",
                        "transparentColorIndex",
                        "0",
                        "delayTime",
                        String.valueOf(frame.durationMillis() / 10))));
        if (isFirstFrame) {
            IIOMetadataNode loopExtension = createNode(
                    "ApplicationExtension", Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
            loopExtension.setUserObject(new byte[] {1, 0, 0});
            root.appendChild(createNode("ApplicationExtensions", Map.of())).appendChild(loopExtension);
        }
        metadata.mergeTree(root.getNodeName(), root);
        return metadata;
    }

    private static IIOMetadataNode createNode(String name, Map<String, String> attributes) {
        IIOMetadataNode node = new IIOMetadataNode(name);
        attributes.forEach(node::setAttribute);
        return node;
    }

    /** One frame and its display duration, which GIF truncates to a multiple of 10 ms. */
    public record Frame(BufferedImage image, int durationMillis) {}
}

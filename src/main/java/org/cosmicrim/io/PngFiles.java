package org.cosmicrim.io;

import ij.process.ImageProcessor;
import java.awt.image.BufferedImage;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.cosmicrim.Installation;

/** PNG pictures with a tEXt chunk that names CosmicRIM as their software. */
public final class PngFiles {
    private static final String METADATA_FORMAT = "javax_imageio_png_1.0";
    private static final String KEYWORD = "Software";
    private static final String SOFTWARE = "CosmicRIM";

    /** The chunk precedes the pixels, and follows at most a header and a palette. */
    private static final int MAX_CHUNK_OFFSET = 2048;

    private PngFiles() {}

    public static void write(ImageProcessor picture, Path file) {
        BufferedImage image = picture.getBufferedImage();
        FileAccess.write(file, stream -> {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
            IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
            metadata.mergeTree(METADATA_FORMAT, createTextTree());
            try (ImageOutputStream output = new MemoryCacheImageOutputStream(stream)) {
                writer.setOutput(output);
                writer.write(new IIOImage(image, null, metadata));
            } finally {
                writer.dispose();
            }
        });
    }

    private static IIOMetadataNode createTextTree() {
        IIOMetadataNode entry = new IIOMetadataNode("tEXtEntry");
        entry.setAttribute("keyword", KEYWORD);
        entry.setAttribute("value", SOFTWARE + " " + Installation.version());
        IIOMetadataNode root = new IIOMetadataNode(METADATA_FORMAT);
        root.appendChild(new IIOMetadataNode("tEXt")).appendChild(entry);
        return root;
    }

    static boolean isOurs(Path file) {
        return FileAccess.read(file, "a PNG file", png -> {
            try (InputStream stream = Files.newInputStream(png)) {
                return new String(stream.readNBytes(MAX_CHUNK_OFFSET), StandardCharsets.ISO_8859_1)
                        .contains("tEXt" + KEYWORD + "\0" + SOFTWARE);
            }
        });
    }
}

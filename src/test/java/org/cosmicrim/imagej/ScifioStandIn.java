package org.cosmicrim.imagej;

import ij.ImagePlus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scijava.convert.AbstractConverter;
import org.scijava.io.AbstractIOPlugin;
import org.scijava.io.location.Location;

/**
 * Stands in for SCIFIO's DatasetIOPlugin and imagej-legacy's DatasetToImagePlusConverter, as SciJava plugins with the
 * same base classes and methods. Its "ICS" files are TIFFs under another name.
 */
public final class ScifioStandIn {
    private ScifioStandIn() {}

    public record Dataset(ImagePlus pixels) {}

    public static final class DatasetIoPlugin extends AbstractIOPlugin<Dataset> {
        @Override
        public Class<Dataset> getDataType() {
            return Dataset.class;
        }

        @Override
        public boolean supportsOpen(Location source) {
            return source.getName().endsWith(".ics");
        }

        @Override
        public Dataset open(Location source) throws IOException {
            return new Dataset(new ij.io.Opener().deserialize(Files.readAllBytes(Path.of(source.getURI()))));
        }
    }

    public static final class DatasetToImagePlus extends AbstractConverter<Dataset, ImagePlus> {
        @Override
        public <T> T convert(Object source, Class<T> destination) {
            return destination.cast(((Dataset) source).pixels());
        }

        @Override
        public Class<ImagePlus> getOutputType() {
            return ImagePlus.class;
        }

        @Override
        public Class<Dataset> getInputType() {
            return Dataset.class;
        }
    }
}

package org.cosmicrim.io;

import com.google.gson.annotations.SerializedName;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.cosmicrim.BadInputException;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.ModelCard;

/** Models on disk, and those that come with the product. docs/models.md gives the format. */
public final class ModelFiles {
    public static final int FORMAT_VERSION = 2;

    private static final Map<String, Model> BUNDLED = new ConcurrentHashMap<>();

    private record Format(@SerializedName("formatVersion") int formatVersion) {}

    private ModelFiles() {}

    public static Model read(Path file) {
        return read(file, ModelFiles::unpack);
    }

    /** Reads a model file that may hold more than the model, as a checkpoint does. */
    public static <T> T read(Path file, Function<Archive, T> unpack) {
        return FileAccess.read(file, "a CosmicRIM model", model -> {
            try (InputStream stream = new BufferedInputStream(Files.newInputStream(model))) {
                return unpack.apply(Archive.read(stream));
            }
        });
    }

    public static Model bundled(String name) {
        return BUNDLED.computeIfAbsent("/org/cosmicrim/models/" + name + ".rim", ModelFiles::resource);
    }

    private static Model resource(String name) {
        try (InputStream stream = Objects.requireNonNull(ModelFiles.class.getResourceAsStream(name), name)) {
            return unpack(Archive.read(new BufferedInputStream(stream)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Archive pack(Model model) {
        Archive archive = new Archive();
        archive.putJson("format.json", new Format(FORMAT_VERSION));
        archive.putJson("card.json", model.card());
        archive.putArrays("weights", model.weights());
        return archive;
    }

    public static Model unpack(Archive archive) {
        int version = archive.json("format.json", Format.class).formatVersion();
        if (version == 1) {
            ModelMigrations.fromFormat1(archive);
        } else if (version != FORMAT_VERSION) {
            throw new BadInputException("the model has format version " + version + " and this release reads 1 to "
                    + FORMAT_VERSION + "; update CosmicRIM");
        }
        return new Model(archive.json("card.json", ModelCard.class), archive.arrays("weights"));
    }
}

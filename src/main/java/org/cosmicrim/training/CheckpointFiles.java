package org.cosmicrim.training;

import com.google.gson.annotations.SerializedName;
import java.nio.file.Path;
import org.cosmicrim.io.Archive;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.reconstruction.Model;

/** A checkpoint is a model file with the trainer's state added, so it can also be used as a model. */
public final class CheckpointFiles {
    private record Run(
            @SerializedName("plan") Plan plan,
            @SerializedName("dataDigest") int dataDigest,
            @SerializedName("done") int done) {}

    private CheckpointFiles() {}

    public static void write(Checkpoint checkpoint, Path file) {
        Archive archive = ModelFiles.pack(checkpoint.model());
        archive.putJson("run.json", new Run(checkpoint.plan(), checkpoint.dataDigest(), checkpoint.done()));
        archive.putArrays("adam", checkpoint.moments());
        archive.write(file);
    }

    public static Checkpoint read(Path file) {
        return ModelFiles.read(file, archive -> {
            Model model = ModelFiles.unpack(archive); // which brings the archive up to date
            Run run = archive.json("run.json", Run.class);
            return new Checkpoint(model, run.plan(), run.dataDigest(), run.done(), archive.arrays("adam"));
        });
    }
}

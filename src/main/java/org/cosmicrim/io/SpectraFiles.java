package org.cosmicrim.io;

import com.google.gson.annotations.SerializedName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.spectra.Ensemble;
import org.jspecify.annotations.Nullable;

/** The spectra of a batch, or of one shard of it, as JSON. docs/batches.md lists the keys. */
public final class SpectraFiles {
    private static final String FORMAT = "CosmicRIM spectra 1";

    /** {@code batch} is equal for the shards of one run. {@code failed} lists the inputs that have no spectrum. */
    public record Spectra(String batch, int shard, int shards, Ensemble ensemble, List<String> failed) {}

    private record Stored(
            @SerializedName("format") String format,
            @SerializedName("batch") String batch,
            @SerializedName("shard") int shard,
            @SerializedName("shards") int shards,
            @SerializedName("count") int count,
            @SerializedName("k") List<Double> k,
            @SerializedName("modes") List<Long> modes,
            @SerializedName("mean") List<Double> mean,
            @SerializedName("covariance") @Nullable List<List<Double>> covariance,
            @SerializedName("failed") List<String> failed,
            @SerializedName("boxes") List<Ensemble.Member> boxes) {}

    private SpectraFiles() {}

    public static void write(Spectra spectra, Path file) {
        Ensemble ensemble = spectra.ensemble();
        Stored stored = new Stored(
                FORMAT,
                spectra.batch(),
                spectra.shard(),
                spectra.shards(),
                ensemble.members().size(),
                ensemble.k(),
                ensemble.modes(),
                ensemble.mean(),
                ensemble.covariance().orElse(null),
                spectra.failed(),
                ensemble.members());
        Staging.write(file, staged -> FileAccess.writeText(staged, Json.line(stored) + "\n"));
    }

    public static Spectra read(Path file) {
        return FileAccess.read(file, "a file of spectra", path -> {
            Stored stored = Json.parse(Files.readString(path), Stored.class);
            if (!FORMAT.equals(stored.format) || stored.shard < 1 || stored.shard > stored.shards) {
                throw new BadInputException("this is not a file of spectra; give those of 'reconstruct --spectra'");
            }
            return new Spectra(
                    Objects.requireNonNull(stored.batch),
                    stored.shard,
                    stored.shards,
                    new Ensemble(List.copyOf(stored.k), List.copyOf(stored.modes), stored.boxes),
                    List.copyOf(stored.failed));
        });
    }

    static boolean isSpectra(String json) {
        return json.startsWith("{\"format\":\"" + FORMAT + "\"");
    }
}

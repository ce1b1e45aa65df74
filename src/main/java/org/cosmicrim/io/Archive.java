package org.cosmicrim.io;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A zip file of JSON texts and little-endian float32 arrays. The zip's checksums catch damage. */
public final class Archive {
    private static final int MOST_BYTES = 512 << 20;
    private static final String ARRAY = ".f32";

    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    static Archive read(InputStream stream) throws IOException {
        Archive archive = new Archive();
        int left = MOST_BYTES;
        try (ZipInputStream zip = new ZipInputStream(stream)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                byte[] bytes = zip.readNBytes(left);
                left -= bytes.length;
                if (left == 0) {
                    throw new IOException("it unpacks to over 512 MB");
                }
                archive.entries.put(entry.getName(), bytes);
            }
        }
        return archive;
    }

    public void write(Path file) {
        FileAccess.write(file, stream -> {
            try (ZipOutputStream zip = new ZipOutputStream(stream)) {
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    zip.putNextEntry(new ZipEntry(entry.getKey()));
                    zip.write(entry.getValue());
                }
            }
        });
    }

    public void putJson(String name, Object value) {
        entries.put(name, Json.indented(value).getBytes(StandardCharsets.UTF_8));
    }

    public <T> T json(String name, Class<T> type) {
        return Json.parse(
                new String(Objects.requireNonNull(entries.get(name), "it has no " + name), StandardCharsets.UTF_8),
                type);
    }

    /** Changes a text, if it is there. */
    void editJson(String name, Consumer<JsonObject> edit) {
        if (entries.containsKey(name)) {
            JsonObject object = json(name, JsonObject.class);
            edit.accept(object);
            putJson(name, object);
        }
    }

    public void putArrays(String folder, Map<String, float[]> arrays) {
        arrays.forEach((name, values) -> {
            ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asFloatBuffer().put(values);
            entries.put(folder + "/" + name + ARRAY, bytes.array());
        });
    }

    public Map<String, float[]> arrays(String folder) {
        Map<String, float[]> arrays = new LinkedHashMap<>();
        entries.forEach((name, bytes) -> {
            if (name.startsWith(folder + "/") && name.endsWith(ARRAY)) {
                float[] values = new float[bytes.length / Float.BYTES];
                ByteBuffer.wrap(bytes)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asFloatBuffer()
                        .get(values);
                arrays.put(name.substring(folder.length() + 1, name.length() - ARRAY.length()), values);
            }
        });
        return arrays;
    }
}

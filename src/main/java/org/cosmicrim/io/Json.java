package org.cosmicrim.io;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.lang.reflect.Field;
import java.util.Objects;

/** Records as JSON. Reading builds only the record type asked for, so a file can run no code. */
public final class Json {
    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .setFieldNamingStrategy(Json::refuseImplicitKey)
            .create();

    private Json() {}

    /** A key that came from a component's name would change with a rename, and stored files would lose its value. */
    private static String refuseImplicitKey(Field field) {
        throw new IllegalStateException(field + " needs a @SerializedName");
    }

    public static String line(Object value) {
        return GSON.toJson(value);
    }

    public static String indented(Object value) {
        return GSON.newBuilder().setPrettyPrinting().create().toJson(value);
    }

    public static <T> T parse(String text, Class<T> type) {
        return Objects.requireNonNull(GSON.fromJson(text, type), "empty JSON");
    }
}

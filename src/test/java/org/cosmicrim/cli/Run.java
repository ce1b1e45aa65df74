package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** One run of the command line, in this process and on the CPU, whose results repeat exactly. */
record Run(int code, String out, String err) {
    static Run of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.concat(Arrays.stream(arguments).map(String::valueOf), Stream.of("--engine", "nd4j"))
                .toArray(String[]::new);
        int code = Main.run(new PrintWriter(out, true), new PrintWriter(err, true), words);
        return new Run(code, out.toString(), err.toString());
    }

    static Run ok(Object... arguments) {
        Run run = of(arguments);
        assertEquals(0, run.code, run.err);
        return run;
    }

    /** Exit code 2, and one line that holds all the given words. */
    void assertRefused(Object... words) {
        assertEquals(2, code, err);
        assertEquals(1, err.lines().count(), err);
        Arrays.stream(words).forEach(word -> assertTrue(err.contains(word.toString()), err));
    }

    /** Asserts that the two streams together hold all the given texts. */
    Run assertPrints(Object... texts) {
        Arrays.stream(texts).forEach(text -> assertTrue((out + err).contains(text.toString()), out + err));
        return this;
    }

    JsonObject json() {
        return JsonParser.parseString(out).getAsJsonObject();
    }

    double[] numbers(String key) {
        return json().getAsJsonArray(key).asList().stream()
                .mapToDouble(value -> value.getAsDouble())
                .toArray();
    }

    double number(String key) {
        return json().get(key).getAsDouble();
    }
}

package org.cosmicrim.io;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.NumberType;

/** BigFile folders, as FastPM, nbodykit and MP-Gadget write them: a folder for each array, with a header and data files. */
final class BigFiles {
    private static final int DEEPEST_BLOCK = 3;
    private static final Pattern HEADER =
            Pattern.compile("(?s)\\s*DTYPE: *(\\S+)\\s+NMEMB: *(\\d+)\\s+NFILE: *(\\d+)(.*)");
    private static final Pattern DATA_FILE = Pattern.compile("([0-9A-F]{6}): *(\\d+) *:");

    private BigFiles() {}

    /** The folders of the arrays and headers under this one. */
    static List<Path> blocks(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder, DEEPEST_BLOCK, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path ->
                            Files.isRegularFile(path.resolve("header")) || Files.isRegularFile(path.resolve("attr-v2")))
                    .sorted()
                    .toList();
        }
    }

    static Contents read(Path folder, ReadingChoices choices) throws IOException {
        ArrayTree tree = new ArrayTree(new ArrayList<>(), new HashMap<>());
        // Someone who names a group, such as LL-0.200, still means its file's header.
        tree.attributes()
                .put("Header", attributes(folder.toAbsolutePath().normalize().resolveSibling("Header")));
        for (Path block : blocks(folder)) {
            String path = folder.relativize(block).toString().replace(File.separatorChar, '/');
            Map<String, String> attributes = attributes(block);
            tree.attributes().put(path, attributes);
            if (Files.exists(block.resolve("header"))) {
                array(block, path, attributes).ifPresent(tree.arrays()::add);
            }
        }
        String path = tree.choose(choices);
        boolean internal = tree.arrays().stream().anyMatch(array -> array.path().endsWith("MassCenterVelocity"));
        boolean peculiar = Aliases.first(tree.keywords(path), "usepeculiarvelocity")
                .map(flag -> flag != 0)
                .orElse(!internal);
        return tree.contents("BigFile", path, choices, peculiar ? "km/s" : "a km/s");
    }

    private static Optional<StoredArray> array(Path block, String path, Map<String, String> attributes)
            throws IOException {
        Matcher header = HEADER.matcher(FileAccess.readHeaderText(block.resolve("header")));
        if (!header.matches()) {
            throw new IOException(path + "/header lacks DTYPE, NMEMB or NFILE");
        }
        String cube = attributes.get("ndarray.shape");
        if (cube != null && header.group(1).contains("c")) {
            throw new BadInputException("this mesh holds Fourier modes; save it as a real field");
        }
        Optional<NumberType> type = NumberType.parse(header.group(1));
        long width = Long.parseLong(header.group(2));
        if (type.isEmpty() || width == 0) {
            return Optional.empty();
        }
        List<MatchResult> files = DATA_FILE.matcher(header.group(4)).results().toList();
        if (files.size() != Integer.parseInt(header.group(3))) {
            throw new IOException(path + "/header lists " + files.size() + " of " + header.group(3) + " files");
        }
        List<Path> parts = new ArrayList<>();
        long rows = 0;
        for (MatchResult file : files) {
            Path part = block.resolve(file.group(1));
            long held = Long.parseLong(file.group(2));
            if (held > 0 && !Files.exists(part)) {
                throw new BadInputException(
                        "chunk " + path + "/" + file.group(1) + " is missing; copy the whole folder again");
            }
            if (part.toFile().length() != held * width * type.get().bytes()) {
                throw new IOException(
                        path + "/" + file.group(1) + " has " + part.toFile().length() + " bytes for " + held + " rows");
            }
            if (held > 0) {
                parts.add(part);
            }
            rows += held;
        }
        List<Long> shape = cube == null
                ? width == 1 ? List.of(rows) : List.of(rows, width)
                : Arrays.stream(cube.split(" ", -1))
                        .map(side -> Math.round(Double.parseDouble(side)))
                        .toList();
        if (StoredArray.size(shape) != rows * width) {
            throw new IOException(path + " has " + rows + " values for a shape of " + shape);
        }
        return Optional.of(StoredArray.of(path, shape, false, type.get(), "", () -> joined(parts)));
    }

    /** Opens each file only when its turn comes, since there may be thousands. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer
    private static InputStream joined(List<Path> files) {
        Iterator<Path> remaining = files.iterator();
        return new SequenceInputStream(new Enumeration<>() {
            @Override
            public boolean hasMoreElements() {
                return remaining.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return FileAccess.read(remaining.next(), "a data file", Files::newInputStream);
            }
        });
    }

    /** Each line has a name, a type, a count and the bytes in hexadecimal. */
    private static Map<String, String> attributes(Path block) throws IOException {
        Map<String, String> attributes = new LinkedHashMap<>();
        Path file = block.resolve("attr-v2");
        for (String line :
                Files.exists(file) ? FileAccess.readHeaderText(file).lines().toList() : List.<String>of()) {
            String[] words = line.split(" ", -1);
            if (words.length < 4) {
                throw new IOException(block.getFileName() + "/attr-v2 has a broken line");
            }
            ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(words[3]));
            attributes.put(
                    words[0],
                    NumberType.parse(words[1])
                            .map(type -> IntStream.range(0, Integer.parseInt(words[2]))
                                    .mapToObj(i -> String.valueOf(type.get(bytes, i * type.bytes())))
                                    .collect(Collectors.joining(" ")))
                            .orElseGet(() -> new String(bytes.array(), StandardCharsets.UTF_8)));
        }
        return attributes;
    }
}

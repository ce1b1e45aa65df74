package org.cosmicrim.io;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.DelimitedTable;
import org.cosmicrim.io.table.Units;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Astropy's ECSV: a text table under a YAML header, which is parsed but never made into objects. */
final class EcsvFiles {
    private EcsvFiles() {}

    static Contents.Rows read(Path file, List<String> above) {
        String yaml = above.stream()
                .skip(1)
                .filter(line -> line.startsWith("# "))
                .map(line -> line.substring(2))
                .collect(Collectors.joining("\n"));
        Map<String, Node> header = entries(
                new Compose(LoadSettings.builder().build()).composeString(yaml).orElseThrow());
        List<Column> columns = items(header.get("datatype")).stream()
                .map(EcsvFiles::entries)
                .map(column -> Column.headed(text(column.get("name")), 1, text(column.get("unit"))))
                .toList();
        Map<String, Node> meta = entries(header.get("meta"));
        Keywords keywords = Aliases.statedIn(
                items(meta.get("comments")).stream().map(EcsvFiles::text).toList());
        meta.forEach((name, node) -> {
            Map<String, Node> quantity = entries(node);
            keywords.values().put(name, text(quantity.getOrDefault("value", node)));
            if (Column.key(name).contains("box") && quantity.containsKey("unit")) {
                keywords.values()
                        .put(
                                Keywords.BOX_UNIT,
                                text(entries(quantity.get("unit")).get("unit")));
            }
        });
        return new Contents.Rows("ECSV", new DelimitedTable(file, columns), Aliases.completed(keywords), Units.UNKNOWN);
    }

    /** Of a mapping, or of an ordered one, which is a list of mappings. */
    private static Map<String, Node> entries(@Nullable Node node) {
        Map<String, Node> entries = new LinkedHashMap<>();
        for (Node part : node instanceof MappingNode ? List.of(node) : items(node)) {
            for (NodeTuple entry : part instanceof MappingNode mapping ? mapping.getValue() : List.<NodeTuple>of()) {
                entries.put(text(entry.getKeyNode()), entry.getValueNode());
            }
        }
        return entries;
    }

    private static List<Node> items(@Nullable Node node) {
        return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
    }

    /** A list's values are joined by spaces. */
    private static String text(@Nullable Node node) {
        return node instanceof ScalarNode scalar
                ? scalar.getValue()
                : items(node).stream()
                        .filter(ScalarNode.class::isInstance)
                        .map(EcsvFiles::text)
                        .collect(Collectors.joining(" "));
    }
}

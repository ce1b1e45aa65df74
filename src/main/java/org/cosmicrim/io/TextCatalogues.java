package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.ChainedTable;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.DelimitedTable;
import org.cosmicrim.io.table.Headings;
import org.cosmicrim.io.table.Table;
import org.cosmicrim.io.table.TextRows;
import org.cosmicrim.io.table.Unit;
import org.cosmicrim.io.table.Units;

/** Catalogues in text: plain tables, ECSV, and what Rockstar, Consistent-Trees, AHF and Pinocchio write. */
final class TextCatalogues {
    static final String AHF = "AHF";

    private static final Pattern ROCKSTAR_CHUNK = Pattern.compile("halos_\\w+\\.(\\d{1,6})\\.ascii(?:\\.gz)?");
    private static final Pattern AHF_CHUNK = Pattern.compile(".*\\.(\\d{4})\\.z[\\d.]+AHF_halos(?:\\.gz)?");
    private static final Pattern AHF_REDSHIFT = Pattern.compile("(?i)\\.z(\\d+\\.\\d+)\\.AHF_halos");
    private static final String STATED_UNIT =
            "(?im)\\b(?:%s)(?:(?: are| is)? in(?: units of)?| units?[:=]) +((?:[^;,(\\n]|\\([^)\\n]*\\))+)";

    private TextCatalogues() {}

    static Contents.Rows read(Path file) throws IOException {
        for (Pattern name : List.of(ROCKSTAR_CHUNK, AHF_CHUNK, PinocchioFiles.CHUNK)) {
            // A lone number in an AHF name may be the snapshot's. If it is a chunk's, its halos will not fill the box.
            if (Chunks.beside(file, name).size() > (name.equals(AHF_CHUNK) ? 1 : 0)
                    && name.matcher(String.valueOf(file.getFileName())).matches()) {
                List<Path> chunks = Chunks.of(file, name, 0, "");
                Contents.Rows first = readOne(chunks.get(0));
                List<Table> tables = chunks.stream()
                        .<Table>map(
                                chunk -> new DelimitedTable(chunk, first.table().columns()))
                        .toList();
                return new Contents.Rows(
                        first.format() + ", in " + chunks.size() + " chunks",
                        new ChainedTable(tables),
                        first.keywords(),
                        first.units());
            }
        }
        return readOne(file);
    }

    private static Contents.Rows readOne(Path file) throws IOException {
        try (TextRows rows = new TextRows(file)) {
            List<String> above = rows.above();
            String header = String.join("\n", above);
            if (header.startsWith("# %ECSV")) {
                return EcsvFiles.read(file, above);
            }
            Keywords keywords = Aliases.statedIn(above);
            String format = "text table";
            List<Column> columns;
            if (header.contains("Group catalog")) {
                format = "Pinocchio";
                columns = PinocchioFiles.columns(above);
            } else {
                columns = Headings.of(rows);
            }
            List<String> keys = columns.stream().map(Column::key).toList();
            if (keys.indexOf("scale") == 0 && keys.contains("descscale")) {
                format = "Consistent-Trees";
                if (header.contains("\n#tree ")) {
                    throw new BadInputException(
                            "this holds merger trees over many snapshots; give one snapshot's hlist file");
                }
                keywords = withoutRedshift(keywords);
                keywords.values().put("a", rows.number(0));
            } else if (keys.containsAll(List.of("hosthalo", "xc"))) {
                format = AHF;
                Matcher redshift = AHF_REDSHIFT.matcher(String.valueOf(file.getFileName()));
                if (redshift.find()) {
                    keywords.putInferred("REDSHIFT", redshift.group(1), "from the file name");
                }
            } else if (header.contains("Rockstar")) {
                format = "Rockstar";
            }
            Units units = new Units(
                    statedUnit(header, "positions?|coordinates|lengths?|x,? ?y,? ?z", Unit::length),
                    statedUnit(header, "mass(?:es)?", Unit::mass),
                    statedUnit(header, "velocit(?:y|ies)", Unit::velocity));
            return new Contents.Rows(format, new DelimitedTable(file, columns), Aliases.completed(keywords), units);
        }
    }

    /** The rows of Consistent-Trees hold the scale factor; its comments only mention others. */
    private static Keywords withoutRedshift(Keywords keywords) {
        keywords.values().keySet().removeIf(name -> name.matches("(?i)z|redshift|scale.factor"));
        return keywords;
    }

    /** From a comment such as "Positions in Mpc / h (comoving)". */
    private static String statedUnit(String header, String quantity, Function<String, Optional<Unit>> parser) {
        return Pattern.compile(STATED_UNIT.replace("%s", quantity))
                .matcher(header)
                .results()
                .map(statement -> statement.group(1).replaceFirst(" and .*", "").strip())
                .filter(unit -> parser.apply(unit).isPresent())
                .findFirst()
                .orElse("");
    }
}

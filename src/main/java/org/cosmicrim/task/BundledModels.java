package org.cosmicrim.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.cosmicrim.Words;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.InputKind;

/** The models that come with the product. */
public final class BundledModels {
    private BundledModels() {}

    /** Those that might serve such data, the most specialised first. */
    static List<String> names(
            NetworkChoice.Tier tier, Architecture.Start start, InputKind input, boolean redshiftSpace) {
        if (tier == NetworkChoice.Tier.PAPER) {
            return List.of("paper-" + Words.of(start));
        }
        String kind = Words.of(input);
        List<String> names = new ArrayList<>();
        if (!redshiftSpace) {
            if (tier == NetworkChoice.Tier.BEST && input == InputKind.CATALOGUE) {
                names.add(kind + "-mass-wide");
            }
            names.addAll(List.of(kind + "-mass", kind + "-number"));
        }
        names.add(general(input, redshiftSpace));
        return names;
    }

    /** The one that is told its conditions. */
    static String general(InputKind input, boolean redshiftSpace) {
        return Words.of(input) + (redshiftSpace ? "-any-rsd" : "-any");
    }

    public static List<String> names() {
        Set<String> names = new TreeSet<>();
        for (NetworkChoice.Tier tier : NetworkChoice.Tier.values()) {
            for (InputKind input : InputKind.values()) {
                for (Architecture.Start start : Architecture.Start.values()) {
                    names.addAll(names(tier, start, input, false));
                    names.addAll(names(tier, start, input, true));
                }
            }
        }
        return List.copyOf(names);
    }
}

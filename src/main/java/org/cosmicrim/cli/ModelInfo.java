package org.cosmicrim.cli;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.Numbers;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.ModelCard;
import org.cosmicrim.task.BundledModels;

/** What {@code info} says of models. */
final class ModelInfo {
    private ModelInfo() {}

    static List<String> bundled() {
        return BundledModels.names().stream()
                .map(name -> name + ": " + ModelFiles.bundled(name).card().trainedFor())
                .toList();
    }

    static List<String> describe(Model model) {
        ModelCard card = model.card();
        Bias bias = card.calibration().bias();
        int weights = model.weights().values().stream()
                .mapToInt(values -> values.length)
                .sum();
        List<String> lines = new ArrayList<>(List.of(
                "model of " + weights + " weights: " + card.architecture(),
                "trained for: " + card.trainedFor(),
                "cosmology: " + card.conditions().cosmology()));
        if (card.coverage() == null) {
            lines.add("bias: b1 = " + Numbers.brief(bias.b1()) + ", b2 = " + Numbers.brief(bias.b2()));
        }
        lines.add("made by: " + card.command());
        return lines;
    }
}

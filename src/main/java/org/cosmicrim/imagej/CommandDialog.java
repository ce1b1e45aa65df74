package org.cosmicrim.imagej;

import ij.ImagePlus;
import ij.gui.GenericDialog;
import ij.gui.Plot;
import java.awt.Choice;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cosmicrim.BadInputException;
import org.cosmicrim.command.CosmicCommand;
import org.cosmicrim.command.Setting;
import org.cosmicrim.field.Content;
import org.cosmicrim.io.ImageStacks;
import org.jspecify.annotations.Nullable;

/** A command's dialog. It gives the options that a macro would need to do the same. */
final class CommandDialog {

    private final CommandType type;
    /** What each field shows when nothing is chosen. */
    private final Map<Setting, String> unchosen = new LinkedHashMap<>();

    private final Map<Setting, String> shown = new HashMap<>();
    private final List<Setting> images;
    private boolean expanded;

    CommandDialog(CommandType type) {
        this.type = type;
        images = type.images();
        ImagePlus subject = images.isEmpty() ? null : subject();
        unchosen.putAll(defaults(subject));
        shown.putAll(unchosen);
        if (subject != null) {
            images.forEach(setting -> shown.put(setting, likelyTruth(subject).getTitle()));
            shown.put(images.get(0), subject.getTitle());
            unchosen.put(images.get(0), OpenImages.active().getTitle());
        }
    }

    private Map<Setting, String> defaults(@Nullable ImagePlus subject) {
        CosmicCommand blank = type.create();
        Map<String, Object> stated = subject == null ? Map.of() : blank.statedValues(subject);
        Map<Setting, String> defaults = new LinkedHashMap<>();
        for (Setting setting : type.settings()) {
            Object value = stated.get(setting.key());
            defaults.put(setting, value == null ? setting.text(blank) : Setting.format(value));
        }
        return defaults;
    }

    /** When another image is chosen, the fields that the user has left alone follow it. */
    private void refill(ImagePlus subject, Map<Setting, DialogField> fields) {
        defaults(subject).forEach((setting, text) -> {
            if (!images.contains(setting)) {
                String before = unchosen.put(setting, text);
                DialogField field = fields.get(setting);
                if (field == null) {
                    shown.put(setting, text);
                } else if (field.text().equals(before)) {
                    field.setText(text);
                }
            }
        });
    }

    /** The active image or, if that is the plot from the last command, the newest stack. */
    private static ImagePlus subject() {
        ImagePlus active = OpenImages.active();
        List<ImagePlus> stacks = OpenImages.stacks();
        ImagePlus subject = active.getProperty(Plot.PROPERTY_KEY) == null || stacks.isEmpty()
                ? active
                : stacks.get(stacks.size() - 1);
        BadInputException.naming(subject.getTitle(), () -> ImageStacks.frameGrid(subject));
        return subject;
    }

    /** The open image that the estimate descends from or, failing that, has least history: a truth has none. */
    private static ImagePlus likelyTruth(ImagePlus estimate) {
        List<String> steps = history(estimate);
        Comparator<ImagePlus> likeliestFirst = Comparator.<ImagePlus, Boolean>comparing(
                        image -> ImageStacks.keywords(image).content() != Content.LINEAR)
                .thenComparing(
                        image -> history(image).isEmpty() || Collections.indexOfSubList(steps, history(image)) != 0)
                .thenComparing(image -> history(image).size());
        return OpenImages.stacks().stream()
                .filter(image -> image != estimate && image.getWidth() == estimate.getWidth())
                .min(likeliestFirst)
                .orElse(estimate);
    }

    private static List<String> history(ImagePlus image) {
        return ImageStacks.keywords(image).history();
    }

    /** False if the user cancels. */
    boolean ask() {
        if (unchosen.isEmpty()) {
            return true;
        }
        List<Setting> visible = unchosen.keySet().stream()
                .filter(setting -> expanded || !setting.isAdvanced())
                .toList();
        boolean blanks =
                visible.stream().anyMatch(setting -> !setting.isRequired() && "".equals(unchosen.get(setting)));
        GenericDialog dialog = new GenericDialog(type.label());
        dialog.setInsets(0, 0, 8);
        dialog.addMessage(
                Complaints.wrapped(type.description() + (blanks ? " A blank takes the default that Help gives." : "")));
        Map<Setting, DialogField> fields = new HashMap<>();
        visible.forEach(
                setting -> fields.put(setting, DialogField.add(dialog, setting, shown.getOrDefault(setting, ""))));
        if (!images.isEmpty()) {
            Choice subject = (Choice) dialog.getChoices().firstElement();
            List<ImagePlus> offered = OpenImages.stacks();
            subject.addItemListener(choice -> refill(offered.get(subject.getSelectedIndex()), fields));
        }
        if (visible.size() < unchosen.size()) {
            dialog.enableYesNoCancel("  OK  ", "More options");
        }
        dialog.addHelp(Reference.html(type));
        dialog.showDialog();
        fields.forEach((setting, field) -> shown.put(setting, field.text()));
        if (dialog.wasOKed() || dialog.wasCanceled()) {
            return dialog.wasOKed();
        }
        expanded = true;
        return ask();
    }

    /** Shows the setting that a complaint names, so that the user can mend it. */
    void reveal(String complaint) {
        expanded |= unchosen.keySet().stream()
                .anyMatch(setting -> setting.isAdvanced() && complaint.contains("--" + setting.key()));
    }

    /** Only what the user changed, so that a recorded macro takes the next image's box from that image. */
    Map<String, String> options() {
        Map<String, String> options = new LinkedHashMap<>();
        unchosen.forEach((setting, before) -> {
            String text = shown.getOrDefault(setting, "");
            if (!text.equals(before) && !text.isBlank()) {
                boolean ticked = setting.kind() == Setting.Kind.FLAG && Boolean.parseBoolean(text);
                options.put(setting.key(), ticked ? MacroOptions.BARE : text);
            }
        });
        return options;
    }
}

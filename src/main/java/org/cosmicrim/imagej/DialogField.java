package org.cosmicrim.imagej;

import ij.ImagePlus;
import ij.gui.GenericDialog;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.FileDialog;
import java.awt.TextField;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.cosmicrim.command.Setting;
import org.scijava.widget.FileWidget;

/** One setting's widget in a dialog, with its value as text. */
record DialogField(Supplier<String> getter, Consumer<String> setter) {
    private static final int COLUMNS = 12;
    private static final int PATH_COLUMNS = 28;

    static DialogField add(GenericDialog dialog, Setting setting, String text) {
        String label = setting.label();
        return switch (setting.kind()) {
            case FLAG -> addCheckbox(dialog, label, text);
            case CHOICE -> addChoice(dialog, label, setting.choices(), text);
            case IMAGE ->
                addChoice(
                        dialog,
                        label,
                        OpenImages.stacks().stream().map(ImagePlus::getTitle).toList(),
                        text);
            case FILE -> addPath(dialog, label, setting.style(), text);
            case TEXT, NUMBER, WHOLE_NUMBER -> {
                dialog.addStringField(label, text, COLUMNS); // a numeric field cannot be blank
                yield of(lastTextField(dialog));
            }
        };
    }

    String text() {
        return getter.get();
    }

    void setText(String text) {
        setter.accept(text);
    }

    private static DialogField addCheckbox(GenericDialog dialog, String label, String text) {
        dialog.addCheckbox(label, Boolean.parseBoolean(text));
        Checkbox box = (Checkbox) dialog.getCheckboxes().lastElement();
        return new DialogField(
                () -> String.valueOf(box.getState()), state -> box.setState(Boolean.parseBoolean(state)));
    }

    private static DialogField addChoice(GenericDialog dialog, String label, List<String> items, String text) {
        dialog.addChoice(label, items.toArray(String[]::new), text);
        Choice choice = (Choice) dialog.getChoices().lastElement();
        return new DialogField(choice::getSelectedItem, choice::select);
    }

    private static DialogField addPath(GenericDialog dialog, String label, String style, String text) {
        if (style.equals(FileWidget.DIRECTORY_STYLE)) {
            dialog.addDirectoryField(label, text, PATH_COLUMNS);
        } else {
            dialog.addFileField(label, text, PATH_COLUMNS);
        }
        TextField field = lastTextField(dialog);
        if (style.equals(FileWidget.SAVE_STYLE)) { // ImageJ's button can only browse to a file that exists
            Button browse = (Button) field.getParent().getComponent(1);
            Arrays.stream(browse.getActionListeners()).forEach(browse::removeActionListener);
            browse.addActionListener(click -> {
                FileDialog chooser = new FileDialog(dialog, label, FileDialog.SAVE);
                chooser.setVisible(true);
                Arrays.stream(chooser.getFiles()).forEach(file -> field.setText(file.getPath()));
            });
        }
        return of(field);
    }

    private static TextField lastTextField(GenericDialog dialog) {
        return (TextField) dialog.getStringFields().lastElement();
    }

    private static DialogField of(TextField field) {
        return new DialogField(field::getText, field::setText);
    }
}

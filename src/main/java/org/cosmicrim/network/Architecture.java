package org.cosmicrim.network;

import com.google.gson.annotations.SerializedName;
import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * A network's kind and size: channels at full resolution, recurrent steps, what it starts from, and how many such
 * networks run one after another.
 */
public record Architecture(
        @SerializedName("cell") Kind cell,
        @SerializedName("width") int width,
        @SerializedName("steps") int steps,
        @SerializedName("start") Start start,
        @SerializedName("stages") int stages) {
    public enum Kind {
        /** The recurrent U-Net that looks at the data in Lagrangian space. */
        DEFAULT,
        /** The paper's two ConvLSTMs. */
        PAPER
    }

    public enum Start {
        STANDARD,
        NOISE
    }

    public Architecture {
        Objects.requireNonNull(cell);
        Objects.requireNonNull(start);
        if (width < 4 || width > 64 || width % 4 != 0 || steps < 1 || steps > 32) {
            throw new BadInputException("a network of width " + width + " and " + steps
                    + " steps is out of range; give a width of 4, 8, ... 64 and 1 to 32 steps");
        }
        if (stages < 1 || stages > 16) {
            throw new BadInputException("cannot chain " + stages + " networks; give 1 to 16 stages");
        }
        if (cell == Kind.DEFAULT && start == Start.NOISE) {
            throw new BadInputException("only the paper's network starts from noise; choose that, or drop the start");
        }
    }

    /** The default network, in one stage. */
    public Architecture(int width, int steps) {
        this(Kind.DEFAULT, width, steps, Start.STANDARD, 1);
    }

    /** A size that is null is the usual one for the cell. */
    public static Architecture of(
            Kind cell, @Nullable Integer width, @Nullable Integer steps, Start start, int stages) {
        boolean paper = cell == Kind.PAPER;
        return new Architecture(
                cell,
                Objects.requireNonNullElse(width, paper ? 16 : 8),
                Objects.requireNonNullElse(steps, paper ? 10 : 4),
                start,
                stages);
    }

    /** Every side of the grid must be a multiple of this. */
    public int gridMultiple() {
        return cell == Kind.PAPER ? 2 : 4;
    }

    /** The sheets that a slab needs on each side. */
    public int halo() {
        return cell == Kind.PAPER ? PaperCell.REACH : Level.REACH;
    }

    /** The memory that a reconstruction takes, measured, with a margin. */
    public int floatsPerCell() {
        return cell == Kind.PAPER ? 100 + 18 * width + steps * stages : 90 + 14 * width;
    }

    /** The same where the cell runs on slabs that, with their halos, are the given share of the box. */
    public int floatsPerCellInSlabs(double share) {
        return (int)
                (cell == Kind.PAPER
                        ? 50 + 3 * width + steps * stages + share * 20 * width
                        : 48 + 2.3 * width + share * 22 * width);
    }

    /** The same for training, which keeps all of each step or, if it recomputes, only what steps hand on. */
    public int floatsPerCellInTraining(boolean recomputes) {
        int handedOn = cell == Kind.PAPER ? 8 + 3 * width : 10 + 2 * width;
        int wholeStep = 50 + 16 * width;
        return 200 + 20 * width + (recomputes ? wholeStep + steps * handedOn : steps * wholeStep);
    }

    @Override
    public String toString() {
        return (cell == Kind.PAPER
                        ? "the paper's network from " + (start == Start.NOISE ? "noise" : "the standard start") + ", "
                        : "")
                + "width " + width + ", " + (stages > 1 ? stages + " stages of " : "") + steps + " steps";
    }
}

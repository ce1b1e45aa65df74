package org.cosmicrim.spectra;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.field.Box;

/** A band of modes: their mean k in h/Mpc, their count (k and −k both), and their mean power in (Mpc/h)³. */
public record Shell(double k, long modes, double power) {
    /** The mean power of the same shells in several boxes, against k·cellSize. */
    public static Curve meanCurve(List<List<Shell>> boxes, Box box) {
        List<Shell> first = boxes.get(0);
        List<Integer> filled = IntStream.range(0, first.size())
                .filter(i -> first.get(i).modes > 0)
                .boxed()
                .toList();
        return new Curve(
                filled.stream().map(i -> first.get(i).k * box.cellSize()).toList(),
                filled.stream()
                        .map(i -> boxes.stream().collect(Collectors.averagingDouble(shells -> shells.get(i).power)))
                        .toList());
    }
}

package org.cosmicrim.reconstruction;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;
import org.cosmicrim.field.Separable;
import org.cosmicrim.field.Tracers;
import org.jspecify.annotations.Nullable;

/**
 * Eisenstein et al. (2007): move the tracers and a uniform lattice back along the smoothed Zel'dovich flow. In redshift
 * space the flow comes from the overdensity over the Kaiser factor bias + f·μ², and gains a factor 1 + f along the line
 * of sight.
 */
public final class StandardReconstruction {
    /** In Mpc/h. */
    public static final double DEFAULT_SMOOTHING = 10;

    /** Where the tracers and the lattice end up, unwrapped. */
    public record Shifted(Tensor tracers, Tensor lattice) {}

    /** f·μ² for each mode, the part of it that is left after the shift, and the lattice's share of the flow by axis. */
    private record Anisotropy(Tensor before, Tensor after, List<Double> latticeShare) {}

    private final Fourier fourier;
    private final Tensor lattice;
    private final Multipliers toFlow;

    private final @Nullable Anisotropy anisotropy;

    /** In real space. */
    public StandardReconstruction(Fourier fourier, Tensor lattice, double smoothing) {
        this(fourier, lattice, smoothing, null, 0);
    }

    /** By RecSym, or in real space if there is no line of sight. */
    public StandardReconstruction(
            Fourier fourier, Tensor lattice, double smoothing, @Nullable Axis lineOfSight, double growthRate) {
        this(fourier, lattice, smoothing, lineOfSight, growthRate, Convention.RECSYM);
    }

    public StandardReconstruction(
            Fourier fourier,
            Tensor lattice,
            double smoothing,
            @Nullable Axis lineOfSight,
            double growthRate,
            Convention convention) {
        this.fourier = fourier;
        this.lattice = lattice;
        Separable window = Separable.gaussian(smoothing);
        ToDoubleFunction<Axis> stretch = axis -> axis == lineOfSight ? 1 + growthRate : 1;
        toFlow = fourier.tables()
                .overKSquared(
                        true,
                        Arrays.stream(Axis.values())
                                .map(axis -> Separable.component(axis.index())
                                        .times(window)
                                        .times(Separable.constant(stretch.applyAsDouble(axis))))
                                .toList());

        if (lineOfSight == null) {
            anisotropy = null;
            return;
        }
        ToDoubleFunction<Mode> kaiser =
                mode -> mode.k() == 0 ? 0 : growthRate * Math.pow(mode.k(lineOfSight.index()) / mode.k(), 2);
        Tensor before = fourier.table(kaiser);
        anisotropy = convention == Convention.RECSYM
                ? new Anisotropy(before, before, List.of(1.0, 1.0, 1.0))
                : new Anisotropy(
                        before,
                        fourier.table(mode -> kaiser.applyAsDouble(mode) * (1 - window.at(mode))),
                        Arrays.stream(Axis.values())
                                .map(axis -> 1 / stretch.applyAsDouble(axis))
                                .toList());
    }

    /** {@code spectrum} is the tracers' overdensity, and {@code bias} its ratio to the matter's in real space. */
    public Shifted shift(Tensor spectrum, Term bias, Tensor positions) {
        Tensor flow = toFlow.toFields(spectrum.over(anisotropy == null ? bias : bias.plus(anisotropy.before())));
        Tensor flowAtTracers =
                positions == lattice ? flow : fourier.box().points(positions).read(flow);
        return new Shifted(positions.minus(flowAtTracers).evaluate(), movedLattice(flow));
    }

    private Tensor movedLattice(Tensor flow) {
        if (anisotropy == null) {
            return lattice.minus(flow).evaluate();
        }
        List<Double> shares = anisotropy.latticeShare();
        return Stack.planes(IntStream.range(0, 3)
                        .mapToObj(axis -> lattice.planes()
                                .get(axis)
                                .minus(flow.planes().get(axis).times(shares.get(axis))))
                        .toList())
                .evaluate();
    }

    /**
     * The shifted tracers' overdensity less the shifted lattice's, where the tracers count for {@code weights}. It is
     * about D1·x times bias in real space, bias + f·μ² by RecSym, and bias + (1 − S)·f·μ² by RecIso, with S the
     * smoothing's window.
     */
    public Tensor undo(Tensor spectrum, Term bias, Tensor positions, Term weights) {
        Box box = fourier.box();
        return fourier.workspace().scoped(() -> {
            Shifted shifted = shift(spectrum, bias, positions);
            Tensor moved = new Tracers(shifted.tracers(), weights.evaluate()).density(box);
            Tensor uniform = fourier.workspace().filled(moved.shape(), 1);
            return moved.minus(box.points(shifted.lattice()).paint(uniform)).evaluate();
        });
    }

    /** D1·x from the result of {@link #undo}, by dividing out that factor. */
    public Term unbiased(Tensor undone, Term bias) {
        return anisotropy == null
                ? undone.over(bias)
                : fourier.field(fourier.spectrum(undone).over(bias.plus(anisotropy.after())));
    }
}

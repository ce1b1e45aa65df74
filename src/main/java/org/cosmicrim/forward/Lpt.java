package org.cosmicrim.forward;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Separable;
import org.jspecify.annotations.Nullable;

/** Second-order Lagrangian perturbation theory: where each grid point of the linear field has gone by some redshift. */
public final class Lpt implements Motion {
    private static final List<List<Integer>> TIDAL_AXES =
            List.of(List.of(0, 0), List.of(1, 1), List.of(2, 2), List.of(0, 1), List.of(0, 2), List.of(1, 2));

    private final Fourier fourier;
    private final Growth growth;
    private final @Nullable Multipliers toTidal;
    private final Multipliers toDisplacement;
    private final @Nullable Axis lineOfSight;
    private final @Nullable Multipliers toAlong;
    private final Tensor lattice;

    /** In real space. */
    public Lpt(Fourier fourier, Growth growth) {
        this(fourier, growth, null);
    }

    /** In redshift space, Ψ1 and Ψ2 gain factors 1 + f1 and 1 + f2 along the line of sight. */
    public Lpt(Fourier fourier, Growth growth, @Nullable Axis lineOfSight) {
        this.lineOfSight = lineOfSight;
        toAlong = lineOfSight == null
                ? null
                : fourier.tables().overKSquared(true, List.of(Separable.component(lineOfSight.index())));
        this.fourier = fourier;
        this.growth = growth;
        toTidal = growth.d2() == 0
                ? null
                : fourier.tables()
                        .overKSquared(false, TIDAL_AXES.stream().map(Lpt::tidal).toList());
        toDisplacement = fourier.tables().displacement();
        lattice = fourier.box().lattice(fourier.workspace());
    }

    /** k_i·k_j. */
    private static Separable tidal(List<Integer> axes) {
        return Separable.component(axes.get(0)).times(Separable.component(axes.get(1)));
    }

    /** The first order alone. */
    public static Lpt zeldovich(Fourier fourier, Growth growth, @Nullable Axis lineOfSight) {
        return new Lpt(fourier, new Growth(growth.d1(), 0, growth.f1(), 0), lineOfSight);
    }

    /** The particles of a linear spectrum at z = 0, once, in the least memory: no table outlives the call. */
    public static Particles start(Fourier fourier, Tensor spectrum, Growth growth) {
        Workspace workspace = fourier.workspace();
        Particles particles;
        try (Scope scope = workspace.scope()) {

            Lpt lpt = new Lpt(fourier, growth);
            Orders orders = lpt.orders(spectrum);
            workspace.spareHeap();
            particles = lpt.particles(orders);
            scope.keep(particles.positions());
            scope.keep(particles.rates());
        }
        workspace.spareHeap();
        return particles;
    }

    /** The spectra of −∇·Ψ1 and −∇·Ψ2 at z = 0, without their growth factors. */
    private record Orders(Tensor first, Term second) {
        Term displacement(Growth growth) {
            return first.times(growth.d1()).plus(second.times(growth.d2()));
        }

        /** Of dΨ/dln a. */
        Term rate(Growth growth) {
            return first.times(growth.d1() * growth.f1()).plus(second.times(growth.d2() * growth.f2()));
        }
    }

    /** ∇·Ψ1 = −δ, and ∇·Ψ2 is the sum over i < j of t_ii·t_jj − t_ij², where t is the tidal tensor. */
    private Orders orders(Tensor linear) {
        Multipliers tidal = toTidal;
        if (tidal == null) {
            return new Orders(linear, Term.of(0));
        }
        Tensor source = fourier.workspace().scoped(() -> {
            List<Term> t = tidal.toFields(linear).planes();
            Term xx = t.get(0);
            Term yy = t.get(1);
            Term zz = t.get(2);
            Term shear =
                    t.get(3).squared().plus(t.get(4).squared()).plus(t.get(5).squared());
            return fourier.spectrum(xx.times(yy.plus(zz)).plus(yy.times(zz)).minus(shear));
        });
        return new Orders(linear, source.times(-1));
    }

    /** In real space, from the spectrum of the linear field at z = 0. */
    Particles particles(Tensor linear) {
        return particles(orders(linear));
    }

    private Particles particles(Orders orders) {
        Workspace workspace = fourier.workspace();
        return new Particles(
                workspace.scoped(() -> lattice.plus(toDisplacement.toFields(orders.displacement(growth)))
                        .evaluate()),
                workspace.scoped(() -> toDisplacement.toFields(orders.rate(growth))));
    }

    /** D1·Ψ1 + D2·Ψ2 in Mpc/h, as planes x, y and z, from the spectrum of the linear field at z = 0. */
    public Tensor displacements(Tensor linear) {
        return fourier.workspace().scoped(() -> {
            Orders orders = orders(linear);
            Tensor real = toDisplacement.toFields(orders.displacement(growth));
            if (lineOfSight == null || toAlong == null) {
                return real;
            }
            List<Term> planes = new ArrayList<>(real.planes());
            Term rate = toAlong.toFields(orders.rate(growth));
            planes.set(lineOfSight.index(), planes.get(lineOfSight.index()).plus(rate));
            return Stack.planes(planes).evaluate();
        });
    }

    @Override
    public Term positions(Tensor linear) {
        return lattice.plus(displacements(linear));
    }

    @Override
    public Fourier fourier() {
        return fourier;
    }

    @Override
    public Growth growth() {
        return growth;
    }

    @Override
    public @Nullable Axis lineOfSight() {
        return lineOfSight;
    }

    public Tensor lattice() {
        return lattice;
    }
}

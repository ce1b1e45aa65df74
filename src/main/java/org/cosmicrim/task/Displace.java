package org.cosmicrim.task;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.cosmicrim.Progress;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Volume;

/** How far the matter at each grid point of a linear field has moved by a redshift: volumes x, y and z, in Mpc/h. */
public record Displace(Volume initial, double redshift, Gravity gravity) implements Task<List<Volume>> {
    /** The names of the three volumes: psi.fits gives psi-x.fits, psi-y.fits and psi-z.fits. */
    public static List<Path> files(Path name) {
        return Arrays.stream(Axis.values())
                .map(axis -> Path.of(name.toString().replaceFirst("(\\.\\w+)?$", "-" + Words.of(axis) + "$1")))
                .toList();
    }

    @Override
    public List<Volume> perform(Session session, Progress progress) {
        Volume linear = initial.asLinearToday();
        Box box = linear.box();
        Fourier fourier = session.fourier(box, Motions.floatsPerCell(gravity));
        Workspace workspace = fourier.workspace();
        Description made = new Description(
                Content.DISPLACEMENT,
                redshift,
                linear.description().cosmology(),
                null,
                null,
                Distortion.NONE,
                null,
                linear.description().history());
        List<Term> planes = Motions.of(session, fourier, made, gravity)
                .positions(fourier.spectrum(linear))
                .minus(box.lattice(workspace))
                .evaluate()
                .planes();
        return Arrays.stream(Axis.values())
                .map(axis -> new Volume(
                        planes.get(axis.index()).evaluate().toArray(),
                        box,
                        made.after(gravity.title() + " displacement along " + Words.of(axis) + ", in Mpc/h")))
                .toList();
    }
}

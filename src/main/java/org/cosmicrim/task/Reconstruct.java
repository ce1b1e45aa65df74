package org.cosmicrim.task;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Progress;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Weighting;

/** The linear field at z = 0 by the chosen method. {@code everyStep} keeps the estimates on the way too. */
public record Reconstruct(Halos halos, MethodSettings settings, boolean everyStep) implements Task<Reconstruction> {

    /** With nothing chosen. */
    public Reconstruct(Halos halos) {
        this(halos, MethodSettings.defaults(Method.AUTO), false);
    }

    @Override
    public Reconstruction perform(Session session, Progress progress) {
        Method method = settings.settled(halos.description());
        Reconstruction found =
                switch (method) {
                    case AUTO, RIM -> byNetwork(session, progress);
                    case LBFGS, ADAM ->
                        new Optimise(halos, method, settings, settings.optimiser(), null)
                                .solve(session, progress, everyStep);
                    case STANDARD ->
                        new ReconstructStandard(halos, settings.power(), settings.standard()).solve(session);
                };
        if (found.check().hasFailed() && settings.requiresCheck()) {
            throw new BadInputException(describeFailure(method, found));
        }
        halos.data().reportReading(progress);
        progress.note(found.method());
        progress.note(found.check().toString());
        return found.recorded();
    }

    private String describeFailure(Method method, Reconstruction result) {
        Description data = halos.description();
        List<String> causes = new ArrayList<>();
        if (method == Method.STANDARD && settings.standard().bias() != null) {
            causes.add("a bias that does not fit this weighting (--bias)");
        } else if (!settings.optimiser().equals(OptimiserSettings.DEFAULTS) || settings.start() != null) {
            causes.add("the method's settings or start");
        }
        causes.add("a wrong box size or unit (--box)");
        causes.add("a redshift other than " + Numbers.brief(data.redshiftOrZero()) + " (--redshift)");
        if (data.weighting() != Weighting.NUMBER) {
            causes.add("masses that are not the halos' own (--weight number) or have errors (--mass-scatter)");
        }
        if (data.distortion().lineOfSight() == null) {
            causes.add("redshift space (--rsd)");
        }
        return result.check() + ", for " + result.method() + ". Likely causes are "
                + String.join(", ", causes)
                + ", or data that are not clustered halos in a whole periodic box; check how the file is read, or add --no-check to keep the result";
    }

    private Reconstruction byNetwork(Session session, Progress progress) {
        ReconstructRim.Outcome outcome = new ReconstructRim(halos, settings, everyStep).solve(session, progress);
        String reason;
        if (outcome instanceof ReconstructRim.Solved solved) {
            if (!solved.reconstruction().check().hasFailed() || !settings.fallsBack()) {
                return solved.reconstruction();
            }
            reason = "the network's " + solved.reconstruction().check();
        } else {
            reason = ((ModelChoice.Outside) outcome).reason();
        }
        if (!settings.fallsBack()) {
            throw new BadInputException("the data are outside the model's training: " + reason
                    + "; leave the method and the model to be chosen, use annealed L-BFGS (--method lbfgs)"
                    + " or standard reconstruction (--method standard), or train a model for such data");
        }
        progress.note(
                "no bundled network fits the data, so L-BFGS is used, which is slower and recovers less: " + reason);
        return new Optimise(halos, Method.LBFGS, settings, OptimiserSettings.DEFAULTS, reason)
                .solve(session, progress, everyStep);
    }
}

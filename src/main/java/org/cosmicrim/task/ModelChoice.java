package org.cosmicrim.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.Clustering;
import org.cosmicrim.reconstruction.Conditions;
import org.cosmicrim.reconstruction.Coverage;
import org.cosmicrim.reconstruction.HaloFingerprint;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.ModelCard;
import org.cosmicrim.spectra.Bands;

/**
 * Finds the model that was trained for some data: the user's, or else a bundled one. Outside its training a network's
 * answer would be wrong and look right, so the data must fit by what they state and by how they cluster.
 */
record ModelChoice(Halos halos, NetworkChoice wanted, Architecture.Start start) {
    sealed interface Verdict {}

    /** {@code conditions} are the data's, with what a bare volume does not state estimated. */
    record Chosen(String name, Model model, Conditions conditions) implements Verdict {}

    record Outside(String reason) implements Verdict, ReconstructRim.Outcome {}

    private record ClusteringBands(Bands bands) {}

    private record Survey(Replay<Supplier<HaloFingerprint>> work) {}

    /** Among the default networks. */
    ModelChoice(Halos halos) {
        this(halos, NetworkChoice.Tier.DEFAULT, Architecture.Start.STANDARD);
    }

    Verdict decide(Session session, Fourier fourier, StagedHalos staged, LinearPower power) {
        if (halos.data() instanceof Volume volume && volume.statistics().getMin() < -1.01) {
            return new Outside("the overdensity falls to "
                    + Numbers.brief(volume.statistics().getMin()) + ", so this is not a field of painted halos");
        }
        Box box = fourier.box();
        Bands bands = session.prepared(ClusteringBands.class, box, () -> new ClusteringBands(Clustering.bands(fourier)))
                .bands();
        HaloFingerprint seen = session.prepared(
                        Survey.class,
                        staged,
                        () -> new Survey(new Replay<>(
                                fourier.workspace(),
                                () -> HaloFingerprint.queued(
                                        fourier, bands, staged.observation().overdensity()))))
                .work()
                .run()
                .get();
        Conditions stated = Conditions.of(halos.kind(), box, halos.description(), power);
        if (!stated.redshiftSpace()) {
            Clustering.lineOfSight(seen.bands(), box).map(Words::of).ifPresent(axis -> {
                throw new BadInputException("the data have far more power along " + axis
                        + " than across it, as in redshift space; if they are in it, say so (--rsd " + axis + ")");
            });
        }
        Conditions conditions = stated;
        if (stated.weighting() == null || stated.numberDensity() == null) {
            ModelCard guide = wanted instanceof NetworkChoice.Own own
                            && own.model().card().coverage() != null
                    ? own.model().card()
                    : ModelFiles.bundled(BundledModels.general(InputKind.VOLUME, stated.redshiftSpace()))
                            .card();
            Coverage coverage = Objects.requireNonNull(guide.coverage());
            if (guide.mismatches(stated).isEmpty()) {
                Optional<Conditions> estimated = coverage.completed(stated, seen, box.volume());
                if (estimated.isEmpty()) {
                    return new Outside("it does not look like halos painted by cloud-in-cell at any density from "
                            + coverage.numberDensity() + " (h/Mpc)^3");
                }
                conditions = estimated.get();
            }
        }
        return firstFitting(conditions, seen, box);
    }

    /** If none fits, the user hears the objections to the last, which is the most general. */
    private Verdict firstFitting(Conditions data, HaloFingerprint seen, Box box) {
        List<String> names = wanted instanceof NetworkChoice.Tier tier
                ? BundledModels.names(tier, start, data.input(), data.redshiftSpace())
                : List.of("");
        List<String> objections = new ArrayList<>();
        for (String name : names) {
            Model model = wanted instanceof NetworkChoice.Own own ? own.model() : ModelFiles.bundled(name);
            ModelCard card = model.card();
            objections = new ArrayList<>(card.mismatches(data));
            int multiple = card.architecture().gridMultiple();
            if (!box.grid().isMultipleOf(multiple)) {
                objections.add("its grid is " + halos.box().grid() + " and the network needs multiples of " + multiple);
            }
            if (objections.isEmpty()) {
                card.clusteringFor(data).mismatch(seen.bands(), box).ifPresent(objections::add);
            }
            if (objections.isEmpty()) {
                return new Chosen(name.isEmpty() ? "a user's model" : "the bundled model " + name, model, data);
            }
        }
        return new Outside(String.join("; ", objections));
    }
}

package org.cosmicrim.task;

import org.cosmicrim.Progress;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.training.Example;

/** Fits the forward model's bias and noise to simulations. */
public record Calibrate(Simulations simulations) implements Task<Calibration> {
    private static final int FLOATS_PER_CELL = 60;

    public Calibrate {
        simulations.requireAlike(false);
    }

    @Override
    public Calibration perform(Session session, Progress progress) {
        Description data = simulations.description();
        Fourier fourier = session.fourier(simulations.box(), FLOATS_PER_CELL);
        Lpt lpt = session.lpt(fourier, data);
        simulations.examples().get(0).halos().reportReading(progress);
        return Example.calibrate(lpt, simulations.examples(), simulations.weighting());
    }
}

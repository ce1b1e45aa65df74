package org.cosmicrim.task;

import java.util.List;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Volume;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;

/** A volume's power in shells below Nyquist, as it is: the painting window and shot noise are left in. */
public record Power(Volume volume) implements Task<List<Shell>> {
    private static final int FLOATS_PER_CELL = 12;

    private record Shells(Bands bands) {}

    @Override
    public List<Shell> perform(Session session, Progress progress) {
        Fourier fourier = session.fourier(volume.box(), FLOATS_PER_CELL);
        return session.prepared(Shells.class, volume.box(), () -> new Shells(Bands.shells(fourier)))
                .bands()
                .power(spectrum(fourier, volume));
    }

    static Tensor spectrum(Fourier fourier, Volume volume) {
        return fourier.spectrum(volume.asContrast());
    }
}

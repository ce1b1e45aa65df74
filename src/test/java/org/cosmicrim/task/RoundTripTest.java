package org.cosmicrim.task;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.cli.Main;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generate, forward, reconstruct and compare. */
class RoundTripTest {
    private static final Session SESSION = Session.shared(EngineChoice.AUTO);

    private static <T> T run(Task<T> task) {
        return SESSION.run(task, Progress.SILENT);
    }

    private static String cli(String line, Path folder) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments = Arrays.stream(line.split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
        assertEquals(0, Main.run(new PrintWriter(out), new PrintWriter(err), arguments), err.toString());
        return out.toString();
    }

    @Test
    void aGeneratedFieldHasTheLinearPowerAndDependsOnItsSeed() {
        Box box = Box.cube(64, 400);
        Volume field = run(new Generate(box, null, 1));
        LinearPower power = LinearPower.of(Cosmology.DEFAULT);
        for (Shell shell : run(new Power(field))) {
            assertEquals(1, shell.power() / power.at(shell.k()), 4 * Math.sqrt(2.0 / shell.modes()), shell.toString());
        }
        assertArrayEquals(field.values(), run(new Generate(box, null, 1)).values());
        float[] other = run(new Generate(box, null, 2)).values();
        assertEquals(0, Fixtures.dot(field.values(), other) / Fixtures.dot(other, other), 0.05);
    }

    @Test
    void noiseHasItsStatedPowerAndIsIndependentOfAFieldWithTheSameSeed() {
        Volume initial = run(new Generate(Box.cube(32, 200), null, 1));
        float[] clean = run(new Forward(initial, new Bias(0, 0), 0)).values();
        Volume noisy = run(new Forward(initial, new Bias(0, 0), 0, 500, 1));
        Volume noise = new Volume(
                Fixtures.tabulate(clean.length, i -> noisy.values()[i] - clean[i]), initial.box(), Description.UNKNOWN);
        Comparison.Row last = run(new Compare(noise, initial)).shells().get(14);
        assertEquals(500, last.estimatePower(), 50);
        assertEquals(0, last.correlation(), 0.07);
    }

    @ParameterizedTest
    @CsvSource({"'', fits, 0.97", "' --b1 1.09 --b2 0.34', tif, 0.85", "' --redshift 9', fits, 0.99"})
    void theCommandLineRecoversAFieldWithoutBeingToldHowItWasMade(
            String model, String format, double least, @TempDir Path folder) {
        cli("generate --box 200 -o @initial." + format, folder);
        cli("forward @initial." + format + " -o @evolved." + format + model, folder);
        cli("reconstruct @evolved." + format + " -o @result.fits", folder);
        Comparison.Row row = run(new Compare(
                        ReadingChoices.ofBox(null).readVolume(folder.resolve("result.fits")),
                        ReadingChoices.ofBox(null).readVolume(folder.resolve("initial." + format))))
                .summary()
                .get(2);
        assertTrue(row.correlation() > least, "r_c(0.2) is " + row.correlation());
        assertEquals(row.correlation(), row.transfer(), 0.07);
    }

    @ParameterizedTest
    @CsvSource({"LBFGS, LPT2", "LBFGS, PM", "ADAM, ZELDOVICH"})
    void optimisersTakeAGridThatTheNetworkCannot(Method method, Gravity gravity) {
        Volume initial = run(new Generate(new Box(new Grid(15, 18, 21), 12), null, 1));
        Volume evolved = run(new Forward(initial, new Bias(0.3, 0), 0, 0, 0, gravity, null))
                .described(Description.UNKNOWN);
        Halos halos = Halos.of(evolved, null, null, null);
        MethodSettings told =
                MethodSettings.of(method, new OptimiserSettings(0.3, 0.0, 0.0, 100, null, gravity, false), null);
        Volume result = run(new Reconstruct(halos, told, false)).field();
        assertTrue(run(new Compare(result, initial)).summary().get(1).correlation() > 0.98);
    }
}

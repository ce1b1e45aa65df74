package org.cosmicrim.compute;

import static org.cosmicrim.Fixtures.assertClose;
import static org.cosmicrim.Fixtures.dot;
import static org.cosmicrim.Fixtures.gaussian;
import static org.cosmicrim.Fixtures.tabulate;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Separable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every engine must do, at awkward sizes too. Each engine's test class extends {@link PhysicsConformance}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Conformance {
    Workspace workspace;
    private long seed;

    abstract Engine start();

    /** The relative error allowed in a convolution, which tensor cores round. */
    abstract double convolutionTolerance();

    @BeforeEach
    void open() { // not once for all, so that a missing engine skips each test visibly
        workspace = workspace == null ? new Workspace(start()) : workspace;
        seed = 0;
    }

    @AfterAll
    void close() {
        if (workspace != null) {
            workspace.close();
        }
    }

    static List<Grid> grids() {
        return List.of(Grid.cube(8), new Grid(12, 4, 10), new Grid(7, 9, 5), new Grid(6, 5, 4));
    }

    Tensor random(int planes, int rows, int channels) {
        Shape shape = new Shape(planes, rows, channels);
        return workspace.upload(shape, gaussian(shape.size(), ++seed));
    }

    /** Compares the gradient of ⟨w, f⟩, for random w, with a central difference along a random direction. */
    void assertGradient(List<Tensor> variables, Supplier<? extends Term> function, double step, double tolerance) {
        Shape shape = function.get().evaluate().shape();
        Tensor weights = random(shape.planes(), shape.rows(), shape.channels());
        List<Tensor> gradients = Tape.differentiate(
                        variables,
                        () -> function.get().evaluate().times(weights).evaluate())
                .byVariable();
        for (int v = 0; v < variables.size(); v++) {
            Tensor variable = variables.get(v);
            float[] start = variable.toArray();
            float[] gradient = gradients.get(v).toArray();
            double size = Math.sqrt(dot(gradient, gradient) / gradient.length);
            // Partly along the gradient, so that the derivative is not lost in rounding.
            float[] noise = gaussian(start.length, ++seed);
            float[] direction = tabulate(start.length, i -> 0.5 * noise[i] + gradient[i] / size);
            DoubleUnaryOperator along = distance -> {
                variable.write(tabulate(start.length, i -> start[i] + distance * direction[i]));
                return dot(workspace.tidily(() -> function.get().evaluate().toArray()), weights.toArray());
            };
            double difference = (along.applyAsDouble(step) - along.applyAsDouble(-step)) / (2 * step);
            variable.write(start);
            assertEquals(1, dot(gradient, direction) / difference, tolerance, "variable " + v);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1023, 70_004})
    void pointwiseOperationsMatchMath(int count) {
        float[] x = tabulate(count, i -> 9 * Math.cos(i + 1.0));
        float[] y = tabulate(count, i -> 1.5 + Math.sin(3.0 * i));
        Tensor a = workspace.column(x);
        Tensor b = workspace.column(y);
        Map<Term, DoubleBinaryOperator> cases = Map.of(
                a.plus(b).times(a.minus(b)).over(b), (p, q) -> (p * p - q * q) / q,
                a.tanh(), (p, q) -> Math.tanh(p),
                a.sigmoid(), (p, q) -> 1 / (1 + Math.exp(-p)),
                a.silu(), (p, q) -> p / (1 + Math.exp(-p)),
                b.log().plus(b.sqrt()), (p, q) -> Math.log(q) + Math.sqrt(q),
                a.sin().times(b.cos()), (p, q) -> Math.sin(p) * Math.cos(q),
                a.atLeast(0.5).plus(a.isPositive()), (p, q) -> Math.max(p, 0.5) + (p > 0 ? 1 : 0));
        cases.forEach((term, exact) -> assertClose(
                tabulate(count, i -> exact.applyAsDouble(x[i], y[i])),
                term.evaluate().toArray(),
                1e-5));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void partsAndBroadcastsAddressTheRightElements(int width) {
        int rows = 4099;
        Tensor pair = random(1, rows, 2 * width);
        Tensor stack = random(2, rows, width);
        Tensor bias = random(1, 1, 2 * width);
        Tensor scale = random(1, 1, 1);
        Supplier<Tensor> function = () -> Stack.channels(List.of(
                        pair.chunks(2).get(1).plus(bias.chunks(2).get(1)).times(scale),
                        stack.planes().get(1).times(pair.chunks(2).get(0))))
                .evaluate();
        float[] p = pair.toArray();
        float[] s = stack.toArray();
        float[] b = bias.toArray();
        float k = scale.toArray()[0];
        float[] expected = tabulate(p.length, i -> {
            int column = i % (2 * width);
            return column < width
                    ? (p[i + width] + b[column + width]) * k
                    : s[(rows + i / (2 * width)) * width + column - width] * p[i - width];
        });
        assertClose(expected, function.get().toArray(), 1e-6);
        assertGradient(List.of(pair, stack, bias, scale), function, 0.1, 1e-3);
    }

    @Test
    void planesBecomeChannels() {
        Tensor planes = random(8, 1001, 1);
        float[] x = planes.toArray();
        assertArrayEquals(
                tabulate(x.length, i -> x[i % 8 * 1001 + i / 8]),
                Stack.channels(planes.planes()).evaluate().toArray());
    }

    @Test
    void aRecordingSeesAKernelChange() {
        Grid grid = Grid.cube(4);
        Tensor input = random(1, grid.cells(), 8);
        Tensor kernel = random(27, 8, 8);
        float[] once = Convolutions.convolve(grid, input, kernel).toArray();
        Replay<Tensor> replay = new Replay<>(workspace, () -> {
            Term twice = Convolutions.convolve(grid, input, kernel).plus(Convolutions.convolve(grid, input, kernel));
            Pointwise.assign(List.of(kernel), List.of(kernel.times(2)));
            return twice.plus(Convolutions.convolve(grid, input, kernel)).evaluate();
        });
        for (int factor = 4; factor <= 32; factor *= 2) {
            float scale = factor;
            assertClose(
                    tabulate(once.length, i -> scale * once[i]), replay.run().toArray(), 1e-5);
        }
    }

    @Test
    void sortingKeepsEachPointWithItsRate() {
        Tensor positions = random(3, 5000, 1);
        Tensor rates = positions.times(2).evaluate();
        float[] before = positions.toArray();
        List<Tensor> sorted = workspace.engine().sortedByPlace(3, positions, rates);
        float[] after = sorted.get(0).toArray();
        assertArrayEquals(
                tabulate(after.length, i -> 2 * after[i]), sorted.get(1).toArray());
        Function<float[], Set<List<Float>>> points = at -> IntStream.range(0, 5000)
                .mapToObj(i -> List.of(at[i], at[5000 + i], at[10_000 + i]))
                .collect(Collectors.toSet());
        assertEquals(points.apply(before), points.apply(after));
    }

    @Test
    void pointwiseGradientsMatchDifferences() {
        Tensor a = random(2, 501, 3);
        Tensor b = random(2, 501, 3);
        Term positive = b.squared().plus(1);
        List<Term> terms = List.of(
                a.silu().times(b.sigmoid()),
                a.over(positive).minus(b),
                positive.log().times(a.sin()),
                positive.sqrt().plus(a.atLeast(0.2)),
                a.plus(b));
        terms.forEach(term -> assertGradient(List.of(a, b), () -> term, 3e-3, 5e-3));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 16, 300})
    void sumsOverRows(int channels) {
        int rows = 70_001 / channels;
        Tensor values = random(2, rows, channels);
        float[] v = values.toArray();
        float[] expected = tabulate(
                2 * channels,
                i -> IntStream.range(0, rows)
                        .mapToDouble(row -> v[(i / channels * rows + row) * channels + i % channels])
                        .sum());
        assertClose(expected, Sums.rows(values).toArray(), 1e-5);
        assertGradient(List.of(values), () -> Sums.rows(values), 0.1, 1e-3);
    }

    @Test
    void lookUpInterpolatesAndBinIsItsTranspose() {
        Tensor knots = workspace.column(1, 3, -2, 7);
        assertArrayEquals(
                new float[] {1, 2, 3, -0.75f, 7},
                Sums.lookUp(knots, workspace.column(0, 0.5f, 1, 1.75f, 3)).toArray(),
                1e-6f);
        Tensor coordinates = workspace.column(tabulate(50_003, i -> 1.5 + 1.5 * Math.sin(i)));
        Tensor values = random(1, 50_003, 1);
        assertGradient(List.of(knots), () -> Sums.lookUp(knots, coordinates), 0.1, 1e-3);
        assertGradient(List.of(values), () -> Sums.bin(values, coordinates, 4), 0.1, 1e-3);
    }

    @Test
    void binningIntoManyKnotsPutsEachValueInItsPlace() {
        float[] values = gaussian(1000, 1);
        Tensor knots = Sums.bin(workspace.column(values), workspace.column(tabulate(1000, i -> 3 * i + 2)), 3000);
        assertClose(tabulate(3000, i -> i % 3 == 2 ? values[i / 3] : 0), knots.toArray(), 1e-6);
    }

    @ParameterizedTest
    @MethodSource("grids")
    void analysisIsTheDiscreteFourierTransform(Grid grid) {
        Tensor fields = random(2, grid.cells(), 1);
        Tensor table = random(2, grid.modes(), 1);
        float[] t = table.toArray();
        float[] first = Direct.transform(grid, Arrays.copyOfRange(fields.toArray(), 0, grid.cells()));
        float[] second = Direct.transform(grid, Arrays.copyOfRange(fields.toArray(), grid.cells(), 2 * grid.cells()));
        float[] sum = tabulate(first.length, i -> t[i / 2] * first[i] + t[grid.modes() + i / 2] * second[i]);
        assertClose(sum, new Multipliers(grid, table, false).toSpectrum(fields).toArray(), 1e-5);
        float[] timesMinusI = tabulate(sum.length, i -> i % 2 == 0 ? sum[i + 1] : -sum[i - 1]);
        assertClose(
                timesMinusI,
                new Multipliers(grid, table, true).toSpectrum(fields).toArray(),
                1e-5);
    }

    @ParameterizedTest
    @MethodSource("grids")
    void synthesisInvertsAndTransposesAnalysis(Grid grid) {
        Fourier fourier = new Fourier(workspace, new Box(grid, 2));
        Tensor field = random(1, grid.cells(), 1);
        Tensor spectrum = fourier.spectrum(field);
        assertClose(field.toArray(), fourier.field(spectrum).toArray(), 1e-5);
        for (Multipliers multipliers :
                List.of(fourier.tables().displacement(), fourier.filter(Separable.gaussian(1)::at))) {
            Tensor synthesised = multipliers.toFields(spectrum);
            Tensor fields = synthesised
                    .plus(random(multipliers.count(), grid.cells(), 1))
                    .evaluate();
            double forwards = dot(synthesised.toArray(), fields.toArray());
            assertEquals(
                    1, dot(spectrum.toArray(), multipliers.toSpectrum(fields).toArray()) / forwards, 1e-5);
        }
    }

    @ParameterizedTest
    @MethodSource("grids")
    void cloudInCellWrapsAndHasItsAdjoints(Grid grid) {
        int count = 301;
        float cell = 2.5f;
        // Several boxes wide, and clear of the cell faces, where the gradient jumps.
        float[] at =
                tabulate(3 * count, i -> cell * (Math.floor(40 * Math.sin(i * (double) i)) + 0.5 + 0.4 * Math.cos(i)));
        Tensor positions = workspace.upload(new Shape(3, count, 1), at);
        Tensor weights = random(2, count, 1);
        Tensor fields = random(2, grid.cells(), 1);
        Points points = new Points(grid, cell, positions);
        assertClose(
                Direct.paint(grid, cell, at, weights.toArray()),
                points.paint(weights).toArray(),
                1e-4);
        assertGradient(List.of(positions, weights), () -> points.paint(weights), 0.01, 2e-3);
        assertGradient(List.of(positions, fields), () -> points.read(fields), 0.01, 2e-3);

        float[] edges = {0, grid.nx() * cell, -1e-7f, -0f, grid.ny() * cell, -cell, grid.nz() * cell, 0, -1e-9f};
        Points onEdges = new Points(grid, cell, workspace.upload(new Shape(3, 3, 1), edges));
        assertClose(
                Direct.paint(grid, cell, edges, new float[] {1, 2, 3}),
                onEdges.paint(workspace.column(1, 2, 3)).toArray(),
                1e-5);
    }

    /** A CPU takes so many points for a lattice, and visits them in bands. These are two and a part. */
    @Test
    void pointsAsManyAsAHalvedGridsCellsAreEachMetOnce() {
        Grid grid = new Grid(260, 258, 16);
        int count = grid.cells() / 8;
        float[] at = tabulate(3 * count, i -> Direct.coordinates(grid, i % count * 8)[i / count]);
        Points points = new Points(grid, 1, workspace.upload(new Shape(3, count, 1), at));
        float[] weights = gaussian(count, 1);
        Tensor painted = points.paint(workspace.column(weights));
        assertClose(tabulate(grid.cells(), cell -> cell % 8 == 0 ? weights[cell / 8] : 0), painted.toArray(), 1e-6);
        assertClose(weights, points.read(painted).toArray(), 1e-6);
    }

    @ParameterizedTest
    @CsvSource({
        "16, 8, 4, 3, 8, 8",
        "20, 6, 5, 3, 16, 32",
        "7, 9, 3, 3, 24, 16",
        "4, 4, 4, 3, 64, 64",
        "1, 2, 1, 3, 32, 8",
        "10, 6, 5, 1, 128, 16",
        "18, 4, 6, 1, 8, 64",
        "5, 6, 7, 3, 4, 12",
        "6, 5, 7, 5, 2, 3",
        "18, 17, 3, 5, 32, 64",
        "2, 1, 9, 5, 32, 1",
        "48, 32, 36, 5, 2, 1",
        "48, 48, 48, 1, 8, 32",
        "48, 48, 48, 3, 8, 8"
    })
    void convolutionAndItsAdjointsArePeriodic(int nx, int ny, int nz, int side, int inputs, int outputs) {
        Grid grid = new Grid(nx, ny, nz);
        Tensor input = random(1, grid.cells(), inputs);
        Tensor kernel = random(side * side * side, inputs, outputs);
        Tensor weights = random(1, grid.cells(), outputs);
        float[] x = input.toArray();
        float[] k = kernel.toArray();
        float[] w = weights.toArray();
        float[] output = new float[w.length];
        float[] byInput = new float[x.length];
        float[] byKernel = new float[k.length];
        Direct.convolution(grid, side, inputs, outputs, (in, weight, out) -> {
            output[out] += x[in] * k[weight];
            byInput[in] += w[out] * k[weight];
            byKernel[weight] += w[out] * x[in];
        });
        assertClose(output, Convolutions.convolve(grid, input, kernel).toArray(), convolutionTolerance());
        List<Tensor> gradients = Tape.differentiate(
                        List.of(input, kernel),
                        () -> Convolutions.convolve(grid, input, kernel)
                                .times(weights)
                                .evaluate())
                .byVariable();
        assertClose(byInput, gradients.get(0).toArray(), convolutionTolerance());
        assertClose(byKernel, gradients.get(1).toArray(), convolutionTolerance());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void foldGathersBlocksOfEight(int channels) {
        Grid fine = new Grid(6, 4, 10);
        Tensor input = random(1, fine.cells(), channels);
        float[] x = input.toArray();
        float[] expected = tabulate(x.length, i -> {
            int[] block = Direct.coordinates(fine.halved(), i / channels / 8);
            int[] within = Direct.coordinates(Grid.cube(2), i / channels % 8);
            return x[
                    Direct.cell(fine, 2 * block[0] + within[0], 2 * block[1] + within[1], 2 * block[2] + within[2])
                                    * channels
                            + i % channels];
        });
        Tensor folded = Convolutions.fold(fine, input);
        assertArrayEquals(expected, folded.toArray());
        assertArrayEquals(x, Convolutions.unfold(fine, folded).toArray());
        assertGradient(List.of(input), () -> Convolutions.fold(fine, input), 0.1, 1e-4);
        assertGradient(List.of(folded), () -> Convolutions.unfold(fine, folded), 0.1, 1e-4);
    }

    @ParameterizedTest
    @MethodSource("grids")
    void tablesMadeOnTheEngineAreThoseOfAWalkOverTheModes(Grid grid) {
        Fourier fourier = new Fourier(workspace, new Box(grid, 3));
        assertClose(
                fourier.filter(mode -> mode.isInside() ? mode.k(0) * mode.k(2) / (mode.k() * mode.k()) : 0)
                        .table()
                        .toArray(),
                fourier.tables()
                        .overKSquared(false, List.of(Separable.component(0).times(Separable.component(2))))
                        .table()
                        .toArray(),
                1e-6);
        assertClose(
                fourier.filter(mode -> mode.isInside() ? Math.cos(mode.k()) / mode.k() : 0)
                        .table()
                        .toArray(),
                fourier.tables().isotropic(k -> Math.cos(k) / k).table().toArray(),
                1e-5);
    }

    /** Half of the points lie in clumps, one of them on the box's corner; some are whole boxes away. */
    @ParameterizedTest
    @CsvSource({"900, 0.1, 2", "900, 0.25, 1", "3000, 0.3, 3", "900, 0.6, 2", "900, 0.9, 1", "12, 4, 1"})
    void groupsAreThoseOfBruteForce(int count, float reach, int fewest) {
        float side = 10;
        Random random = new Random(count + fewest);
        float[] at = tabulate(
                3 * count,
                i -> side * (random.nextInt(3) - 1)
                        + (i % 2 == 0
                                ? side * random.nextDouble()
                                : i % count % 5 * 1.9 + 0.3 * random.nextGaussian()));
        Tensor rates = random(3, count, 1);
        float[] rate = rates.toArray();
        List<List<Integer>> expected = Direct.groups(at, side, reach).stream()
                .filter(members -> members.size() >= fewest)
                .toList();
        Groups found = Groups.of(new Groups.Linking(side, reach, fewest), workspace.upload(rates.shape(), at), rates);
        int groups = found.sizes().length;
        assertEquals(expected.size(), groups);
        for (List<Integer> members : expected) {
            // A group is known by its size and its mean rate.
            double[] mean = IntStream.range(0, 3)
                    .mapToDouble(axis -> members.stream()
                                    .mapToDouble(i -> rate[axis * count + i])
                                    .sum()
                            / members.size())
                    .toArray();
            int group = IntStream.range(0, groups)
                    .filter(g -> found.sizes()[g] == members.size()
                            && IntStream.range(0, 3)
                                    .allMatch(axis -> Math.abs(found.rates()[axis * groups + g] - mean[axis]) < 1e-5))
                    .findFirst()
                    .orElseThrow();
            for (int axis = 0; axis < 3 && members.size() * reach < side / 4; axis++) {
                int plane = axis * count;
                float centre = found.centres()[axis * groups + group];
                assertEquals(
                        0,
                        members.stream()
                                .mapToDouble(i -> Math.IEEEremainder(at[plane + i] - centre, side))
                                .sum(),
                        1e-4);
            }
        }
    }

    @Test
    void replayFollowsItsInputAndKeepsItsMemoryToItself() {
        Tensor input = workspace.allocate(Shape.column(1000));
        Replay<Tensor> replay = new Replay<>(
                workspace,
                () -> workspace.scoped(() -> input.times(2).evaluate().squared().evaluate()));
        for (int run = 0; run < 5; run++) {
            Tensor bystander = workspace.filled(input.shape(), -1);
            float[] x = gaussian(1000, run);
            input.write(x);
            assertClose(tabulate(1000, i -> 4.0 * x[i] * x[i]), replay.run().toArray(), 1e-6);
            assertArrayEquals(tabulate(1000, i -> -1), bystander.toArray());
        }
    }

    @Test
    void largeBuffersSurviveTheTripFromAnotherThread() {
        float[] values = tabulate(9_000_001, i -> i % 1013);
        float[] doubled = CompletableFuture.supplyAsync(() -> workspace.tidily(
                        () -> workspace.column(values).times(2).evaluate().toArray()))
                .join();
        assertArrayEquals(tabulate(values.length, i -> 2 * values[i]), doubled);
    }
}

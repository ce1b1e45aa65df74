package org.cosmicrim.compute.nd4j;

import static org.cosmicrim.compute.nd4j.HostBuffer.array;
import static org.cosmicrim.compute.nd4j.HostBuffer.target;

import java.util.Arrays;
import java.util.Optional;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Groups;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Tensor;
import org.jspecify.annotations.Nullable;

/** The engine for any CPU. Convolutions run on the Vector API where that is available, else on ND4J, else on plain loops. */
class CpuEngine implements Engine {
    private final Optional<String> nativeFailure;
    private final Team team;
    private final HostPointwise pointwise;
    private final HostSums sums;
    private final HostFourier fourier;
    private final HostCloudInCell cloudInCell;
    private final HostGradients gradients;
    private @Nullable HostConvolutions convolutions;

    CpuEngine() {
        nativeFailure = NativeLibraries.getFailure();
        team = new Team(Runtime.getRuntime().availableProcessors());
        pointwise = new HostPointwise(team, new DeferredSimd<>(Arithmetic.class));
        sums = new HostSums(team);
        fourier = new HostFourier(team);
        DeferredSimd<Placing> placing = new DeferredSimd<>(Placing.class);
        cloudInCell = new HostCloudInCell(team, placing);
        gradients = new HostGradients(team, placing);
    }

    @Override
    public String description() {
        return "nd4j: " + team.size() + " CPU threads"
                + getLimitation()
                        .map(limitation -> "; " + limitation)
                        .orElseGet(() -> Nd4jRuntime.hasAvx2() ? " with AVX2" : "");
    }

    @Override
    public Optional<String> getLimitation() {
        return nativeFailure.map(
                failure -> "the native libraries cannot load, so slower Java code takes their place (" + failure + ")");
    }

    @Override
    public long capacity() {
        return Runtime.getRuntime().maxMemory();
    }

    @Override
    public Buffer allocate(int floats) {
        return new HostBuffer(floats);
    }

    @Override
    public boolean allowsSpareRoom() {
        return true;
    }

    @Override
    public void pointwise(Pass pass) {
        pointwise.run(pass);
    }

    @Override
    public void sumRows(Tensor values, Tensor totals) {
        sums.sumRows(values.shape(), array(values), target(totals));
    }

    @Override
    public void lookUp(Tensor knots, Tensor coordinates, Tensor values) {
        sums.lookUp(
                array(knots),
                knots.shape().size(),
                array(coordinates),
                target(values),
                values.shape().size());
    }

    @Override
    public void bin(Tensor values, Tensor coordinates, Tensor knots) {
        sums.bin(
                array(values),
                array(coordinates),
                values.shape().size(),
                target(knots),
                knots.shape().size());
    }

    @Override
    public void synthesise(Multipliers multipliers, Tensor spectrum, Tensor fields) {
        fourier.on(multipliers.grid(), multipliers.count())
                .synthesise(
                        multipliers.count(),
                        multipliers.imaginary(),
                        array(multipliers.table()),
                        array(spectrum),
                        target(fields));
    }

    @Override
    public void analyse(Multipliers multipliers, Tensor fields, Tensor spectrum) {
        fourier.on(multipliers.grid(), multipliers.count())
                .analyse(
                        multipliers.count(),
                        multipliers.imaginary(),
                        array(multipliers.table()),
                        array(fields),
                        target(spectrum));
    }

    @Override
    public void paint(Points points, Tensor weights, Tensor fields) {
        cloudInCell.paint(points, fields.shape().planes(), array(points.positions()), array(weights), target(fields));
    }

    @Override
    public void read(Points points, Tensor fields, Tensor values) {
        cloudInCell.read(points, fields.shape().planes(), array(points.positions()), array(fields), target(values));
    }

    @Override
    public void readWithSlopes(Points points, Tensor fields, Tensor weights, Tensor values, Tensor slopes) {
        cloudInCell.readWithSlopes(
                points,
                fields.shape().planes(),
                array(points.positions()),
                array(fields),
                array(weights),
                target(values),
                target(slopes));
    }

    @Override
    public void solvePoisson(Grid grid, Tensor field) {
        array(field); // brings it to the host
        fourier.on(grid, 2).solvePoisson(target(field));
    }

    @Override
    public void differentiate(Grid grid, Tensor fields, Tensor slopes) {
        gradients.differentiate(grid, fields.shape().planes(), array(fields), target(slopes));
    }

    @Override
    public void readGradient(Points points, Tensor field, Tensor values) {
        gradients.readGradient(points, array(points.positions()), array(field), target(values));
    }

    @Override
    public void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output) {
        convolutions().convolve(HostLayer.of(grid, kernel, transposed), array(input), array(kernel), target(output));
    }

    @Override
    public void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient) {
        float[] gradient = target(kernelGradient);
        Arrays.fill(gradient, 0);
        convolutions()
                .kernelGradient(
                        HostLayer.of(grid, kernelGradient, false), array(input), array(outputGradient), gradient);
    }

    @Override
    public void fold(Grid fine, Tensor input, boolean back, Tensor output) {
        float[] from = array(input);
        float[] to = target(output);
        int pair = 2 * (input.shape().size() / fine.cells()); // two cells along x stay together
        int pairs = fine.nx() / 2;
        team.each(fine.nz() / 2, (slab, member) -> {
            for (int z = 2 * slab; z < 2 * slab + 2; z++) {
                for (int y = 0; y < fine.ny(); y++) {
                    int spread = (z * fine.ny() + y) * pairs * pair;
                    int packed = ((slab * (fine.ny() / 2) + y / 2) * pairs * 4 + z % 2 * 2 + y % 2) * pair;
                    if (back) {
                        Loops.copyRows(from, packed, 4 * pair, to, spread, pair, pairs, pair);
                    } else {
                        Loops.copyRows(from, spread, pair, to, packed, 4 * pair, pairs, pair);
                    }
                }
            }
        });
    }

    @Override
    public void multiplyOut(Grid grid, Tensor factors, Tensor planes) {
        float[] from = array(factors);
        float[] to = target(planes);
        team.each(planes.shape().planes() * grid.nz(), (sheet, member) -> {
            int first = sheet / grid.nz() * (grid.nx() + grid.ny() + grid.nz());
            for (int y = 0; y < grid.ny(); y++) {
                float across = from[first + grid.nx() + y] * from[first + grid.nx() + grid.ny() + sheet % grid.nz()];
                int row = (sheet * grid.ny() + y) * grid.nx();
                for (int x = 0; x < grid.nx(); x++) {
                    to[row + x] = from[first + x] * across;
                }
            }
        });
    }

    @Override
    public Groups groups(Groups.Linking linking, Tensor positions, Tensor rates) {
        return HostGroups.of(linking, positions.shape().rows(), array(positions), array(rates));
    }

    private HostConvolutions convolutions() {
        if (convolutions == null) {
            Matrices simd = Boolean.getBoolean("cosmicrim.onednn") ? null : Simd.load(Matrices.class);
            boolean usesNd4j = simd == null
                    && nativeFailure.isEmpty()
                    && NativeLibraries.tryLoading(() -> Nd4jRuntime.start()) == null;
            convolutions = usesNd4j
                    ? new SlabConvolutions(team)
                    : new WinogradConvolutions(team, simd == null ? new ScalarMatrices() : simd);
        }
        return convolutions;
    }

    @Override
    public void close() {
        team.close();
        fourier.close();
        if (convolutions != null) {
            convolutions.close();
        }
    }
}

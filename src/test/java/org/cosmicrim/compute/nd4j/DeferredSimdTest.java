package org.cosmicrim.compute.nd4j;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A result must not depend on whether the SIMD kernels had taken over. */
class DeferredSimdTest {
    private static <T extends Simd.Kernels> List<DeferredSimd<T>> withoutAndWith(Class<T> type) {
        DeferredSimd<T> ready = new DeferredSimd<>(type);
        ready.expect(DeferredSimd.WORTHWHILE);
        assumeTrue(ready.loaded() != null, "this Java or processor has no Vector API to speak of");
        return List.of(new DeferredSimd<>(type), ready);
    }

    @ParameterizedTest
    @CsvSource({"32, 4, 6, false", "32, 4, 6, true", "54, 5, 3, true", "16, 7, 4, false", "130, 40, 3, true"})
    void transformsAreTheSameToTheLastBit(int nx, int ny, int nz, boolean imaginary) {
        Grid grid = new Grid(nx, ny, nz);
        float[] table = Fixtures.gaussian(2 * grid.modes(), 1);
        List<float[]> results = new ArrayList<>();
        for (DeferredSimd<Butterflies> simd : withoutAndWith(Butterflies.class)) {
            try (Team team = new Team(1);
                    GridFourier fourier = new GridFourier(team, grid, JavaStages::new, simd)) {
                float[] fields = Fixtures.gaussian(2 * grid.cells(), 2);
                float[] spectrum = new float[2 * grid.modes()];
                fourier.analyse(2, imaginary, table, fields, spectrum);
                fourier.synthesise(2, imaginary, table, spectrum, fields);
                results.addAll(List.of(spectrum, fields));
            }
        }
        assertArrayEquals(results.get(0), results.get(2));
        assertArrayEquals(results.get(1), results.get(3));
    }

    @ParameterizedTest
    @CsvSource({"40000, 1", "4098, 8", "1001, 32", "70, 512", "1001, 8", "1024, 3"})
    void formulasAreTheSameToTheLastBit(int rows, int width) {
        List<List<float[]>> results = new ArrayList<>();
        for (DeferredSimd<Arithmetic> simd : withoutAndWith(Arithmetic.class)) {
            try (Team team = new Team(2);
                    Workspace workspace = new Workspace(engineOf(new HostPointwise(team, simd)))) {
                results.add(formulas(workspace, rows, width).stream()
                        .map(Tensor::toArray)
                        .toList());
            }
        }
        for (int i = 0; i < results.get(0).size(); i++) {
            assertArrayEquals(results.get(0).get(i), results.get(1).get(i), "result " + i);
        }
    }

    /** Every operation; dense, interleaved and broadcast operands; outputs that are used again, or are inputs. */
    private static List<Tensor> formulas(Workspace workspace, int rows, int width) {
        Function<Shape, Tensor> noise =
                shape -> workspace.upload(shape, Fixtures.gaussian(shape.size(), shape.hashCode()));
        Tensor a = noise.apply(new Shape(1, rows, width));
        List<Term> halves = noise.apply(new Shape(1, rows, 2 * width)).chunks(2);
        Term b = halves.get(1).plus(noise.apply(new Shape(1, 1, width))).times(noise.apply(Shape.SCALAR));
        Term c = a.times(4).tanh().minus(b).over(b.squared().plus(1).sqrt());
        Term d = c.atLeast(0.3).plus(halves.get(0).isPositive()).times(c);
        List<Tensor> made =
                new ArrayList<>(Pointwise.evaluate(Stack.planes(List.of(c, d, c, a)), Stack.channels(List.of(d, b))));
        made.add(a.sin().plus(d.squared().plus(1).log()).evaluate());
        Tensor other = d.evaluate();
        Pointwise.assign(List.of(a, other), List.of(other.times(2), a.plus(other)));
        made.addAll(List.of(a, other));
        return made;
    }

    /** The whole engine needs native libraries, which are off the tests' class path. */
    private static Engine engineOf(HostPointwise pointwise) {
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "allocate" -> new HostBuffer((int) arguments[0]);
            case "capacity" -> Long.MAX_VALUE;
            case "sharesHeap", "allowsSpareRoom" -> true;
            case "pointwise" -> {
                pointwise.run((Pass) arguments[0]);
                yield null;
            }
            default -> null;
        };
        return (Engine) Proxy.newProxyInstance(Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, handler);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 7, 64, 1280})
    void cloudsArePlacedTheSameToTheLastBit(int side) {
        float[] edges = {0, -0f, -1e-9f, side, -side, side - 1e-4f, 0.5f, 1.5f, -0.5f, -1, 1e6f, -1e6f};
        float[] noise = Fixtures.gaussian(500, side);
        float[] at = Fixtures.tabulate(500, i -> i < edges.length ? edges[i] : i == 400 ? 3e9 : 2.0 * side * noise[i]);
        List<Clouds.Axis> placed =
                withoutAndWith(Placing.class).stream().map(Clouds.Axis::new).toList();
        placed.forEach(axis -> axis.place(at, 0, at.length, 1, side, 3));
        assertArrayEquals(placed.get(0).low, placed.get(1).low);
        assertArrayEquals(placed.get(0).high, placed.get(1).high);
        assertArrayEquals(placed.get(0).share, placed.get(1).share);
    }
}

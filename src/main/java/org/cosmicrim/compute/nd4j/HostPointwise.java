package org.cosmicrim.compute.nd4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Pass.Operation;
import org.cosmicrim.compute.Pass.Slice;
import org.cosmicrim.compute.Pass.Step;
import org.jspecify.annotations.Nullable;

/** Runs a fused pass a block at a time, so that values in between stay in the cache and each step is one SIMD loop. */
final class HostPointwise {
    /** In floats. The compiler's own SIMD loops are slow to start, and so need long blocks. */
    private static final int PLAIN_BLOCK = 4096;

    private static final int SIMD_BLOCK = 256;
    private static final int PIECE = 1 << 15;

    /** The Vector API saves as much in so many steps as in transforming a cell. */
    private static final int STEPS_A_CELL = 32;

    private final Team team;
    private final DeferredSimd<Arithmetic> simd;
    private final float[][][] registersByMember;

    /** Where a value's rows lie. A register holds those of the present block, and does not advance. */
    private static final class Place {
        final float[] array;
        final int start;
        final int advance;

        Place(float[] array, int start, int advance) {
            this.array = array;
            this.start = start;
            this.advance = advance;
        }

        int at(int row) {
            return start + row * advance;
        }
    }

    /** Computes y for a block; or, as a load, copies it from a. */
    private record Instruction(Operation operation, Place a, Place b, Place y) {}

    HostPointwise(Team team, DeferredSimd<Arithmetic> simd) {
        this.team = team;
        this.simd = simd;
        registersByMember = new float[team.size()][0][];
    }

    void run(Pass pass) {
        int width = pass.width();
        simd.expect((long) pass.rows() * width * pass.steps().size() / STEPS_A_CELL);
        Arithmetic vectors = vectorsFor(pass);
        int blockRows = Math.max(1, (vectors == null ? PLAIN_BLOCK : SIMD_BLOCK) / width);
        int pieceRows = Math.max(1, PIECE / width);
        Registers registers = new Registers(pass);
        Instruction[][] byMember = new Instruction[team.size()][];
        team.each(Team.pieces(pass.rows(), pieceRows), (piece, member) -> {
            if (byMember[member] == null) {
                float[][] arrays = arrays(member, registers.count(), blockRows * width);
                byMember[member] = instructions(pass, registers, arrays, blockRows, vectors != null);
            }
            int first = piece * pieceRows;
            int end = first + Math.min(pieceRows, pass.rows() - first);
            for (int row = first; row < end; row += blockRows) {
                block(byMember[member], vectors, row, Math.min(blockRows, end - row), width);
            }
        });
    }

    /** If they are loaded, have every operation, and would meet whole vectors in every block. */
    private @Nullable Arithmetic vectorsFor(Pass pass) {
        Arithmetic vectors = simd.loaded();
        boolean whole = vectors != null
                && (pass.width() % vectors.lanes() == 0
                        || (vectors.lanes() % pass.width() == 0
                                && pass.rows() % (vectors.lanes() / pass.width()) == 0));
        return whole
                        && pass.steps().stream()
                                .map(Step::operation)
                                .noneMatch(o -> o == Operation.LOG || o == Operation.SIN)
                ? vectors
                : null;
    }

    private float[][] arrays(int member, int count, int length) {
        float[][] held = registersByMember[member];
        if (held.length < count || held[0].length < length) {
            registersByMember[member] = new float[Math.max(count, held.length)][Math.max(length, PLAIN_BLOCK)];
        }
        return registersByMember[member];
    }

    /**
     * Also fills the uniform registers. If {@code direct}, dense inputs and outputs are used where they lie, unless an
     * output overwrites an input. Plain loops need every operand in a register.
     */
    private static Instruction[] instructions(
            Pass pass, Registers registers, float[][] arrays, int rows, boolean direct) {
        int width = pass.width();
        boolean apart = direct && !pass.overwritesAnInput();
        List<Place> places = new ArrayList<>();
        List<Instruction> instructions = new ArrayList<>();
        List<Place> outputs = new ArrayList<>();
        for (Slice slice : pass.outputs()) {
            outputs.add(new Place(HostBuffer.target(slice.buffer()), slice.offset(), slice.rowStride()));
        }
        for (Step step : pass.steps()) {
            Place place = new Place(arrays[registers.of(places.size())], 0, 0);
            if (step.operation() == Operation.CONSTANT) {
                Arrays.fill(place.array, 0, rows * width, pass.constants().get(step.a()));
            } else if (step.operation() == Operation.LOAD) {
                Slice slice = pass.inputs().get(step.a());
                Place input = new Place(HostBuffer.array(slice.buffer()), slice.offset(), slice.rowStride());
                if (slice.columnStride() == 0) {
                    Arrays.fill(place.array, 0, rows * width, input.array[input.start]);
                } else if (slice.rowStride() == 0) {
                    Loops.copyRows(input.array, input.start, 0, place.array, 0, width, rows, width);
                } else if (apart && slice.isDense(width)) {
                    place = input;
                } else {
                    instructions.add(new Instruction(Operation.LOAD, input, input, place));
                }
            } else {
                int output = pass.results().indexOf(places.size());
                if (apart && output >= 0 && outputs.get(output).advance == width) {
                    place = outputs.get(output);
                }
                instructions.add(new Instruction(step.operation(), places.get(step.a()), places.get(step.b()), place));
            }
            places.add(place);
        }
        for (int i = 0; i < outputs.size(); i++) {
            Place value = places.get(pass.results().get(i));
            if (!value.equals(outputs.get(i))) {
                instructions.add(new Instruction(Operation.LOAD, value, value, outputs.get(i)));
            }
        }
        return instructions.toArray(Instruction[]::new);
    }

    private static void block(Instruction[] instructions, @Nullable Arithmetic vectors, int row, int rows, int width) {
        for (Instruction instruction : instructions) {
            Place a = instruction.a();
            Place b = instruction.b();
            Place y = instruction.y();
            if (instruction.operation() == Operation.LOAD) {
                Loops.copyRows(
                        a.array,
                        a.at(row),
                        Math.max(a.advance, width),
                        y.array,
                        y.at(row),
                        Math.max(y.advance, width),
                        rows,
                        width);
            } else if (vectors == null) {
                Loops.apply(instruction.operation(), a.array, b.array, y.array, rows * width);
            } else {
                vectors.apply(
                        instruction.operation(),
                        a.array,
                        a.at(row),
                        b.array,
                        b.at(row),
                        y.array,
                        y.at(row),
                        rows * width);
            }
        }
    }
}

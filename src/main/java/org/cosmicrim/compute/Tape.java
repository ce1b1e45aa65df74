package org.cosmicrim.compute;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reverse-mode differentiation: notes each operator's adjoint as it runs, then runs them backwards. */
public final class Tape {
    /** The function's value, and its gradient with respect to each variable in turn. */
    public record Gradient(Tensor value, List<Tensor> byVariable) {}

    private record Entry(List<Tensor> outputs, List<Tensor> saved, Consumer<Tape> adjoint) {}

    private final Workspace workspace;
    private final Deque<Entry> entries = new ArrayDeque<>();

    /** For each tracked tensor, the terms of its gradient that have come in so far. */
    private final Map<Tensor, List<Tensor>> shares = new HashMap<>();

    private Tape(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Differentiates the sum of the function's elements. To an enclosing tape the results are constants. */
    public static Gradient differentiate(List<Tensor> variables, Supplier<Tensor> function) {
        Workspace workspace = variables.get(0).workspace();
        Tape enclosing = workspace.tape;
        Tape tape = new Tape(workspace);
        variables.forEach(variable -> tape.shares.put(variable, new ArrayList<>()));
        try {
            workspace.tape = tape;
            Tensor value = workspace.scoped(function);
            workspace.tape = null;
            tape.add(value, workspace.filled(value.shape(), 1));
            tape.unwindTo(0);
            return new Gradient(value, variables.stream().map(tape::total).toList());
        } finally {
            workspace.tape = enclosing;
            tape.entries.forEach(entry -> release(entry.saved()));
            tape.shares.values().forEach(Tape::release);
        }
    }

    /**
     * Runs work whose inner tensors are not kept for the backward pass, which runs it again. The work makes new tensors
     * from the inputs, and from others, such as weights, that outlive the tape.
     */
    public static List<Tensor> recomputed(List<Tensor> inputs, Supplier<List<Tensor>> work) {
        Workspace workspace = inputs.get(0).workspace();
        Tape tape = workspace.tape;
        List<Tensor> outputs = runOn(null, workspace, work);
        if (tape != null) {
            tape.note(outputs, inputs, same -> {
                int depth = tape.entries.size();
                List<Tensor> again = runOn(tape, workspace, work);
                for (int i = 0; i < outputs.size(); i++) {
                    for (Tensor share : tape.shares(outputs.get(i))) {
                        tape.add(again.get(i), share);
                    }
                }
                tape.unwindTo(depth);
            });
        }
        return outputs;
    }

    private static List<Tensor> runOn(@Nullable Tape tape, Workspace workspace, Supplier<List<Tensor>> work) {
        Tape before = workspace.tape;
        workspace.tape = tape;
        try {
            return workspace.allScoped(work);
        } finally {
            workspace.tape = before;
        }
    }

    private void unwindTo(int depth) {
        while (entries.size() > depth) {
            Entry entry = entries.element();
            if (entry.outputs().stream().anyMatch(output -> !shares(output).isEmpty())) {
                Scope scope = workspace.scope();
                try (scope) {
                    entry.adjoint().accept(this);
                }
            }
            entry.outputs().forEach(output -> release(Objects.requireNonNull(shares.remove(output))));
            release(entries.pop().saved());
        }
    }

    void note(List<Tensor> outputs, List<Tensor> saved, Consumer<Tape> adjoint) {
        outputs.forEach(output -> shares.put(output, new ArrayList<>()));
        saved.forEach(tensor -> tensor.lease.hold());
        entries.push(new Entry(outputs, saved, adjoint));
    }

    Workspace workspace() {
        return workspace;
    }

    boolean tracks(Tensor tensor) {
        return shares.containsKey(tensor);
    }

    List<Tensor> shares(Tensor tensor) {
        return shares.getOrDefault(tensor, List.of());
    }

    /** The gradient with respect to the tensor, in the innermost scope. */
    Tensor total(Tensor tensor) {
        List<Tensor> terms = shares(tensor);
        return terms.isEmpty()
                ? workspace.filled(tensor.shape(), 0)
                : workspace.scoped(() -> Term.sum(terms).evaluate());
    }

    void add(Tensor tensor, Tensor share) {
        List<Tensor> terms = shares.get(tensor);
        if (terms != null) {
            share.requireShape(tensor.shape());
            share.lease.hold();
            terms.add(share);
        }
    }

    /** Computes and adds a share only if the tensor is tracked. */
    void addIfTracked(Tensor tensor, Supplier<Tensor> share) {
        if (tracks(tensor)) {
            add(tensor, share.get());
        }
    }

    private static void release(List<Tensor> tensors) {
        tensors.forEach(tensor -> tensor.lease.release());
    }
}

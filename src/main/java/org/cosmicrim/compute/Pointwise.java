package org.cosmicrim.compute;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Pass.Operation;
import org.cosmicrim.compute.Pass.Step;

/** Runs formulas as fused kernels. The adjoint is another formula, found by the chain rule, and is fused too. */
public final class Pointwise {
    private Pointwise() {}

    /** Fills one new tensor for each stack, in a single pass over memory. */
    public static List<Tensor> evaluate(Stack... stacks) {
        Formula formula = new Formula(List.of(stacks));
        List<Tensor> operands = formula.operands();
        Workspace workspace = operands.get(0).workspace();
        Shape domain = formula.domain();
        List<Tensor> results = run(workspace, formula, domain);
        workspace.onTape(operands, results, operands, tape -> pullBack(tape, formula, domain, results));
        return results;
    }

    /** Overwrites each target with its term, off the tape. The terms may read the targets' old values. */
    public static void assign(List<Tensor> targets, List<Term> terms) {
        new Formula(terms.stream().map(Stack::of).toList()).run(targets.get(0).shape(), targets);
    }

    /** The same for a stack, in one target. */
    public static void overwrite(Tensor target, Stack stack) {
        new Formula(List.of(stack)).run(stack.split(target).partShape(), List.of(target));
    }

    private static List<Tensor> run(Workspace workspace, Formula formula, Shape domain) {
        List<Tensor> results = formula.stacks.stream()
                .map(stack -> workspace.allocate(stack.shape(domain)))
                .toList();
        formula.run(domain, results);
        return results;
    }

    private static void pullBack(Tape tape, Formula formula, Shape domain, List<Tensor> results) {
        Map<Integer, Term> gradients = new HashMap<>();
        int first = 0;
        for (int s = 0; s < results.size(); s++) {
            Part.Split split = formula.stacks.get(s).split(results.get(s));
            for (Tensor share : tape.shares(results.get(s))) {
                for (int i = 0; i < split.count(); i++) {
                    Term part = split.count() == 1 ? share : new Part(split.of(share), i);
                    gradients.merge(formula.results.get(first + i), part, Term::plus);
                }
            }
            first += split.count();
        }

        Map<Part.Split, List<Term>> byOperand = new LinkedHashMap<>();
        for (int n = formula.steps.size() - 1; n >= 0; n--) {
            Term gradient = gradients.get(n);
            Term node = formula.nodes.get(n);
            if (gradient != null && node instanceof Term.Applied applied) {
                chainRule(applied, formula.steps.get(n), gradient, gradients);
            } else if (gradient != null
                    && node instanceof Part part
                    && tape.tracks(part.split().tensor())) {
                byOperand
                        .computeIfAbsent(part.split(), s -> new ArrayList<>(Collections.nCopies(s.count(), Term.of(0))))
                        .set(part.index(), gradient);
            }
        }
        deliver(tape, byOperand, domain);
    }

    private static void chainRule(Term.Applied y, Step step, Term g, Map<Integer, Term> gradients) {
        List<Term> byArgument =
                switch (y.operation) {
                    case ADD -> List.of(g, g);
                    case SUBTRACT -> List.of(g, g.times(-1));
                    case MULTIPLY -> List.of(g.times(y.b), g.times(y.a));
                    case DIVIDE -> List.of(g.over(y.b), g.times(y).over(y.b).times(-1));
                    case MAX -> List.of(g.times(new Term.Applied(Operation.ABOVE, y.a, y.b))); // b is a constant
                    case TANH -> List.of(g.minus(g.times(y.squared())));
                    case SQRT -> List.of(g.over(y).times(0.5));
                    case LOG -> List.of(g.over(y.a));
                    case SIN -> List.of(g.times(y.a.cos()));
                    case ABOVE, LOAD, CONSTANT -> List.of();
                };
        for (int i = 0; i < byArgument.size(); i++) {
            gradients.merge(i == 0 ? step.a() : step.b(), byArgument.get(i), Term::plus);
        }
    }

    /** Computes each distinct gradient once, and sums those of broadcast operands. */
    private static void deliver(Tape tape, Map<Part.Split, List<Term>> byOperand, Shape domain) {
        Map<Stack, Tensor> values = new HashMap<>();
        List<Stack> pending = new ArrayList<>();
        byOperand.forEach((split, terms) -> {
            Stack stack = new Stack(terms, split.interleaved());
            if (terms.size() == 1 && terms.get(0) instanceof Tensor passedThrough) {
                values.put(stack, passedThrough);
            } else if (!pending.contains(stack)) {
                pending.add(stack);
            }
        });
        if (!pending.isEmpty()) {
            List<Tensor> computed = run(tape.workspace(), new Formula(pending), domain);
            IntStream.range(0, pending.size()).forEach(i -> values.put(pending.get(i), computed.get(i)));
        }
        Map<List<Object>, Tensor> summed = new HashMap<>();
        byOperand.forEach((split, terms) -> {
            Tensor full = Objects.requireNonNull(values.get(new Stack(terms, split.interleaved())));
            Shape own = split.tensor().shape();
            Shape spread = new Shape(own.planes(), full.shape().size() / own.size(), own.channels());
            tape.add(
                    split.tensor(),
                    full.shape().equals(own)
                            ? full
                            : summed.computeIfAbsent(List.of(full, spread), key -> Sums.rows(full.reshaped(spread))));
        });
    }
}

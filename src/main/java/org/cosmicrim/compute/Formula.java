package org.cosmicrim.compute;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cosmicrim.compute.Pass.Operation;
import org.cosmicrim.compute.Pass.Step;

/** Stacks of terms, laid out as a list in which every node follows its arguments. */
final class Formula {
    final List<Stack> stacks;
    final List<Term> nodes = new ArrayList<>();
    final List<Step> steps = new ArrayList<>();
    final List<Part> parts = new ArrayList<>();
    final List<Integer> results = new ArrayList<>();

    private final List<Float> constants = new ArrayList<>();
    private final Map<Term, Integer> numbers = new HashMap<>();

    /** The chain rule builds the same product again and again. */
    private final Map<Step, Integer> computed = new HashMap<>();

    Formula(List<Stack> stacks) {
        this.stacks = stacks;
        stacks.forEach(stack -> stack.terms().forEach(term -> results.add(number(term))));
    }

    /** The shape of the largest operand, to which the others are broadcast. */
    Shape domain() {
        return parts.stream()
                .map(part -> part.split().partShape())
                .max(Comparator.comparingInt(Shape::size))
                .orElseThrow();
    }

    List<Tensor> operands() {
        return parts.stream().map(part -> part.split().tensor()).distinct().toList();
    }

    void run(Shape domain, List<Tensor> targets) {
        List<Pass.Slice> outputs = new ArrayList<>();
        for (int s = 0; s < stacks.size(); s++) {
            Part.Split split = stacks.get(s).split(targets.get(s));
            if (!split.partShape().equals(domain)) {
                throw new IllegalArgumentException("cannot store " + domain + " in " + split.partShape());
            }
            for (int i = 0; i < split.count(); i++) {
                outputs.add(new Part(split, i).slice(domain));
            }
        }
        List<Pass.Slice> inputs = parts.stream().map(part -> part.slice(domain)).toList();
        int rows = domain.planes() * domain.rows();
        targets.get(0)
                .engine()
                .pointwise(new Pass(steps, results, constants, inputs, outputs, rows, domain.channels()));
    }

    private int number(Term term) {
        if (term instanceof Term.Constant constant) {
            // Equal constants are not merged: a kernel's code must not depend on their values.
            constants.add(constant.value());
            return append(term, new Step(Operation.CONSTANT, constants.size() - 1, 0));
        }
        Term node = term instanceof Tensor tensor ? Part.whole(tensor) : term;
        Integer number = numbers.get(node);
        if (number == null) {
            if (node instanceof Term.Applied applied) {
                Step step = new Step(applied.operation, number(applied.a), number(applied.b));
                number = computed.computeIfAbsent(step, same -> append(node, step));
            } else {
                parts.add((Part) node);
                number = append(node, new Step(Operation.LOAD, parts.size() - 1, 0));
            }
            numbers.put(node, number);
        }
        return number;
    }

    private int append(Term node, Step step) {
        nodes.add(node);
        steps.add(step);
        return steps.size() - 1;
    }
}

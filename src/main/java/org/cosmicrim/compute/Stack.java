package org.cosmicrim.compute;

import java.util.List;

/** Formulas whose values fill one tensor, side by side. */
public record Stack(List<Term> terms, boolean interleaved) {
    public static Stack of(Term term) {
        return planes(List.of(term));
    }

    public static Stack planes(List<Term> terms) {
        return new Stack(terms, false);
    }

    public static Stack channels(List<Term> terms) {
        return new Stack(terms, true);
    }

    public Tensor evaluate() {
        return Pointwise.evaluate(this).get(0);
    }

    Shape shape(Shape ofEach) {
        return interleaved
                ? new Shape(ofEach.planes(), ofEach.rows(), ofEach.channels() * terms.size())
                : new Shape(ofEach.planes() * terms.size(), ofEach.rows(), ofEach.channels());
    }

    Part.Split split(Tensor filled) {
        return new Part.Split(filled, interleaved, terms.size());
    }
}

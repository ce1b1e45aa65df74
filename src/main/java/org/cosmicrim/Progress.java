package org.cosmicrim;

/** How long work talks to whoever started it. A listener cancels the work by throwing from {@link #advance}. */
public interface Progress {
    Progress SILENT = new Progress() {
        @Override
        public void advance(int done, int total) {}

        @Override
        public void note(String message) {}
    };

    /** The total that parts of some work report, whatever each of them counts. */
    int TICKS = 1000;

    void advance(int done, int total);

    /** A line that the user should see: a choice made for them, or a score on the way. */
    void note(String message);

    default Progress withoutNotes() {
        Progress whole = this;
        return new Progress() {
            @Override
            public void advance(int done, int total) {
                whole.advance(done, total);
            }

            @Override
            public void note(String message) {}
        };
    }

    /** For one of {@code count} equal parts of the work, counted from 0. */
    default Progress part(int index, int count) {
        Progress whole = this;
        return new Progress() {
            @Override
            public void advance(int done, int total) {
                whole.advance((int) (TICKS * (index + (double) done / total) / count), TICKS);
            }

            @Override
            public void note(String message) {
                whole.note(message);
            }
        };
    }
}

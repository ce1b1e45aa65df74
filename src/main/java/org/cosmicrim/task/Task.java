package org.cosmicrim.task;

import org.cosmicrim.Progress;

/** Something that a user asked for. Run it with {@link Session#run}. */
public interface Task<T> {
    T perform(Session session, Progress progress);
}

package org.cosmicrim.compute;

/** The service through which an engine's folder offers its engine. */
public interface EngineProvider {
    /** Starts the engine, or throws with the reason why this machine cannot run it. */
    Engine start();
}

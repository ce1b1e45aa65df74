package org.cosmicrim.compute.nd4j;

import org.jspecify.annotations.Nullable;

/** Loads the classes that use Java's Vector API, which nothing else may name. */
final class Simd {
    private static final String MODULE = "jdk.incubator.vector";

    /** What such a class implements. */
    interface Kernels {
        /** Floats in a vector. */
        int lanes();
    }

    private Simd() {}

    /**
     * The implementation whose name is the type's after "Simd", or null where the API is out of reach or has no hardware
     * to use. It is within reach if Java was started with its module, or lets us load that now, which spares every run
     * Java's notice that the module is incubating.
     */
    static <T extends Kernels> @Nullable T load(Class<T> type) {
        try {
            if (ModuleLayer.boot().findModule(MODULE).isEmpty()) {
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, MODULE);
            }
            T simd = Class.forName(type.getPackageName() + ".Simd" + type.getSimpleName())
                    .asSubclass(type)
                    .getDeclaredConstructor()
                    .newInstance();
            return simd.lanes() >= 8 || System.getProperty("os.arch").equals("aarch64") ? simd : null;
        } catch (ReflectiveOperationException | LinkageError outOfReach) {
            return null;
        }
    }
}

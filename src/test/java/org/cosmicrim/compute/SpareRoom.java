package org.cosmicrim.compute;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.cosmicrim.Fixtures;

/** Gives every buffer a long tail of NaNs, so that a kernel which goes by a buffer's length gives itself away. */
final class SpareRoom {
    private SpareRoom() {}

    static Engine on(Engine engine) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (!method.getName().equals("allocate")) {
                return method.invoke(engine, arguments);
            }
            float[] nans = Fixtures.tabulate(2 * (int) arguments[0] + 3, i -> Double.NaN);
            Buffer buffer = engine.allocate(nans.length);
            buffer.write(0, nans, 0, nans.length);
            return buffer;
        };
        return (Engine) Proxy.newProxyInstance(Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, handler);
    }
}

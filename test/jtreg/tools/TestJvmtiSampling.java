// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Compiled code may initialise an object that allocation sampling has already
 *      published
 * @run main/othervm/native -agentlib:Jvmti -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestJvmtiSampling
 */

import static jdk.test.lib.Asserts.assertGT;

import numagen.testlib.Heap;
import numagen.testlib.Jvmti;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.lang.reflect.Method;
import java.util.Arrays;

public class TestJvmtiSampling {
    private static final int ROUNDS = 2000;
    private static final int INTERVAL = 256;

    private static final class Box implements Cloneable {
        final Object content;

        Box(Object content) {
            this.content = content;
        }

        Box copy() throws CloneNotSupportedException {
            return (Box) clone();
        }
    }

    public static void main(String[] args) throws Throwable {
        Method method = Tier.method(TestJvmtiSampling.class, "wrap");
        Payload warmUpPayload = Payload.create(0);
        for (Tier tier : Tier.values()) {
            tier.prepare(method, () -> wrap(warmUpPayload));
            Heap.youngPause();
            long samples = Jvmti.allocationSamples();
            Jvmti.startSampling(INTERVAL);

            Object[][] wrapped = new Object[ROUNDS][];
            for (int seed = 0; seed < ROUNDS; seed++) {
                wrapped[seed] = wrap(Payload.create(seed));
            }

            Jvmti.stopSampling();
            assertGT(Jvmti.allocationSamples() - samples, (long) ROUNDS, "samples");
            Heap.minor();
            Heap.youngPause();
            for (int seed = 0; seed < ROUNDS; seed++) {
                ((Payload) ((Box) wrapped[seed][0]).content).verify(seed);
            }
        }
    }

    // The stores that fill these objects have no barriers in C2's code.
    private static Object[] wrap(Payload payload) throws CloneNotSupportedException {
        Object[] array = {new Box(payload).copy()};
        return Arrays.copyOf(array, 100).clone();
    }
}

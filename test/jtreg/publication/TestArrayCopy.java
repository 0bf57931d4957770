// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary System.arraycopy publishes what it copies into a public array
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestArrayCopy
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestArrayCopy
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never TestArrayCopy
 */

import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Route;
import numagen.testlib.Routes;

public class TestArrayCopy {
    public static void main(String[] args) throws Throwable {
        Routes.check(
                Route.intoArray(
                        "one element, which C2 turns into a store",
                        (h, p) -> System.arraycopy(new Object[] {p}, 0, h.array, h.index, 1)),
                Route.intoArray(
                        "disjoint, first of the range",
                        (h, p) -> System.arraycopy(source(h, p), h.index, h.array, h.index, 100)),
                Route.intoArray(
                        "disjoint, last of the range",
                        (h, p) -> System.arraycopy(source(h, p), 0, h.array, 0, h.index + 1)),
                Route.intoArray("conjoint", TestArrayCopy::conjoint),
                Route.intoTypedArray(
                        "checkcast",
                        (h, p) -> System.arraycopy(source(h, p), 0, h.typedArray, 0, h.index + 1)),
                Route.intoTypedArray("checkcast that fails", TestArrayCopy::partialFailure),
                Route.intoArray("arrays of unknown type", TestArrayCopy::generic),
                Route.insideNewArray(
                        "into a new array that is already public", TestArrayCopy::publishThenCopy));
    }

    private static Object[] source(Holder holder, Payload payload) {
        Object[] source = new Object[Holder.LENGTH];
        source[holder.index] = payload;
        return source;
    }

    // An overlapping copy has nothing to publish, but it takes the reference to another card.
    private static void conjoint(Holder holder, Payload payload) {
        holder.array[0] = payload;
        System.arraycopy(holder.array, 0, holder.array, holder.index, Holder.LENGTH - holder.index);
        holder.array[0] = null;
    }

    private static void partialFailure(Holder holder, Payload payload) {
        Object[] source = source(holder, payload);
        source[holder.index + 1] = "not a payload";
        try {
            System.arraycopy(source, 0, holder.typedArray, 0, Holder.LENGTH);
        } catch (ArrayStoreException expected) {
            return;
        }
        throw new AssertionError("the copy should have failed");
    }

    private static void generic(Holder holder, Payload payload) {
        Object[] arrays = {source(holder, payload), holder.array};
        int from = holder.index % 2;
        System.arraycopy(arrays[from], 0, arrays[from + 1], 0, Holder.LENGTH);
    }

    private static void publishThenCopy(Holder holder, Payload payload) {
        Object[] source = source(holder, payload);
        Object[] copy = new Object[holder.index];
        holder.field = copy;
        System.arraycopy(source, holder.index, copy, 0, copy.length);
    }
}

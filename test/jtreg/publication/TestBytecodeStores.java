// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Stores by bytecode publish, and so do stores into objects that were published a moment ago
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestBytecodeStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestBytecodeStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never TestBytecodeStores
 */

import numagen.testlib.Heap;
import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Route;
import numagen.testlib.Routes;

public class TestBytecodeStores {
    private static final Object[] LARGE_ARRAY = new Object[100 * Heap.KB];

    private static final class Box {
        Object content;
    }

    private record FinalBox(Object content) {}

    public static void main(String[] args) throws Throwable {
        Routes.check(
                Route.intoField("instance field", (h, p) -> h.field = p),
                Route.intoStatic("static field", (_, p) -> Holder.staticField = p),
                Route.intoArray("array element", (h, p) -> h.array[h.index] = p),
                Route.intoTypedArray("typed array element", (h, p) -> h.typedArray[h.index] = p),
                new Route("volatile field", (h, p) -> h.volatileField = p, h -> h.volatileField),
                Route.intoField("loaded and never decoded", TestBytecodeStores::storeLoadedValue),
                new Route(
                        "last element of a large array",
                        (_, p) -> LARGE_ARRAY[LARGE_ARRAY.length - 1] = p,
                        _ -> LARGE_ARRAY[LARGE_ARRAY.length - 1]),
                new Route(
                        "final field of a new object",
                        (h, p) -> h.field = new FinalBox(p),
                        h -> ((FinalBox) h.field).content()),
                new Route(
                        "field of a new object that is already public",
                        TestBytecodeStores::publishObjectThenFill,
                        h -> ((Box) h.field).content),
                Route.insideNewArray(
                        "element of a new array that is already public",
                        TestBytecodeStores::publishArrayThenFill));
    }

    // C2 cannot tell that the load yields the payload, and stores the compressed reference as it
    // is.
    private static void storeLoadedValue(Holder holder, Payload payload) {
        Object[] source = new Object[Holder.LENGTH];
        source[Holder.LENGTH / 2] = payload;
        holder.field = source[holder.index];
    }

    // A compiler that omits barriers on freshly allocated objects, as it does for G1, fails here.
    private static void publishObjectThenFill(Holder holder, Payload payload) {
        Box box = new Box();
        holder.field = box;
        box.content = payload;
    }

    private static void publishArrayThenFill(Holder holder, Payload payload) {
        Object[] array = new Object[2];
        holder.field = array;
        array[0] = payload;
    }
}

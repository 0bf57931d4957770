// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Copies made by clone and Arrays.copyOf are private, and published with what they hold
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestClone
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestClone
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never TestClone
 */

import numagen.testlib.Heap;
import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Route;
import numagen.testlib.Routes;

import java.util.Arrays;

public class TestClone {
    private static final int LARGE_LENGTH = 33 * Heap.KB;
    private static final Box PUBLIC_BOX = new Box(null);

    private static class Box implements Cloneable {
        Object content;

        Box(Object content) {
            this.content = content;
        }

        Box copy() throws CloneNotSupportedException {
            return (Box) clone();
        }
    }

    /** Has too many fields for C2 to copy them one by one. */
    private static final class WideBox extends Box {
        long a, b, c, d, e, f, g, h, i, j;

        WideBox(Object content) {
            super(content);
        }
    }

    public static void main(String[] args) throws Throwable {
        Routes.check(
                insideBox("small object", (h, p) -> h.field = new Box(p).copy()),
                insideBox("wide object", (h, p) -> h.field = new WideBox(p).copy()),
                insideBox("clone of a public object", TestClone::fillCloneOfPublicObject),
                Route.insideNewArray("short array", (h, p) -> h.field = array(p, 2).clone()),
                Route.insideNewArray("long array", (h, p) -> h.field = array(p, h.index).clone()),
                Route.insideNewArray(
                        "copyOf", (h, p) -> h.field = Arrays.copyOf(array(p, 2), h.index)),
                Route.insideNewArray(
                        "copyOf to a large array",
                        (h, p) -> h.field = Arrays.copyOf(array(p, 2), LARGE_LENGTH)),
                Route.insideNewArray(
                        "copyOf with checkcast",
                        (h, p) -> h.field = Arrays.copyOf(array(p, h.index), 20, Payload[].class)),
                Route.insideNewArray(
                        "copyOfRange",
                        (h, p) -> h.field = Arrays.copyOfRange(array(p, h.index), 0, 20)));
    }

    private static Route insideBox(String name, Route.Sender sender) {
        return new Route(name, sender, holder -> ((Box) holder.field).content);
    }

    private static Object[] array(Payload payload, int length) {
        Object[] array = new Object[length];
        array[0] = payload;
        return array;
    }

    private static void fillCloneOfPublicObject(Holder holder, Payload payload) throws Exception {
        Box copy = PUBLIC_BOX.copy();
        copy.content = payload;
        holder.field = copy;
    }
}

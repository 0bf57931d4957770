// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;

/**
 * One way for an object to reach another thread.
 *
 * @param receiver null if the route ends in VM state that Java code in another thread cannot read
 */
public record Route(String name, Sender sender, Receiver receiver) {
    /** It is serializable only so that a lambda reveals the method that holds its body. */
    public interface Sender extends Serializable {
        void send(Holder holder, Payload payload) throws Throwable;
    }

    /** Runs in another thread, and returns what was sent. */
    public interface Receiver {
        Object receive(Holder holder) throws Exception;
    }

    public static Route intoField(String name, Sender sender) {
        return new Route(name, sender, holder -> holder.field);
    }

    public static Route intoStatic(String name, Sender sender) {
        return new Route(name, sender, _ -> Holder.staticField);
    }

    public static Route intoArray(String name, Sender sender) {
        return new Route(name, sender, holder -> holder.array[holder.index]);
    }

    public static Route intoTypedArray(String name, Sender sender) {
        return new Route(name, sender, holder -> holder.typedArray[holder.index]);
    }

    /** For a sender that stores a new array, with the payload first, in the holder's field. */
    public static Route insideNewArray(String name, Sender sender) {
        return new Route(name, sender, holder -> ((Object[]) holder.field)[0]);
    }

    public static Route intoVmState(String name, Sender sender) {
        return new Route(name, sender, null);
    }

    Method senderMethod() throws ReflectiveOperationException {
        Method writeReplace = sender.getClass().getDeclaredMethod("writeReplace");
        writeReplace.setAccessible(true);
        SerializedLambda lambda = (SerializedLambda) writeReplace.invoke(sender);
        Class<?> owner = Class.forName(lambda.getImplClass().replace('/', '.'));
        return Tier.method(owner, lambda.getImplMethodName());
    }
}

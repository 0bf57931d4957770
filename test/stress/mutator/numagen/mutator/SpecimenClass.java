// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;

/** A fresh copy of SpecimenTemplate, which can be unloaded once it has been dropped. */
final class SpecimenClass {
    /** A redefinition replaces this text in the class file by another of the same length. */
    static final String FIRST_VERSION = "version A";

    private static final String OTHER_VERSION = "version B";
    private static final byte[] FIRST_FILE = readTemplate();
    private static final byte[] OTHER_FILE =
            new String(FIRST_FILE, ISO_8859_1)
                    .replace(FIRST_VERSION, OTHER_VERSION)
                    .getBytes(ISO_8859_1);

    private static final class Loader extends ClassLoader {
        Class<?> define() {
            return defineClass(null, FIRST_FILE, 0, FIRST_FILE.length);
        }
    }

    final Specimen instance;
    private boolean hasFirstVersion = true;

    private SpecimenClass(Class<?> type) throws ReflectiveOperationException {
        instance = (Specimen) type.getConstructor().newInstance();
    }

    static SpecimenClass hidden() throws ReflectiveOperationException {
        return new SpecimenClass(
                MethodHandles.lookup().defineHiddenClass(FIRST_FILE, true).lookupClass());
    }

    static SpecimenClass inOwnLoader() throws ReflectiveOperationException {
        return new SpecimenClass(new Loader().define());
    }

    private static byte[] readTemplate() {
        try (InputStream file = Specimen.class.getResourceAsStream("SpecimenTemplate.class")) {
            return file.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void setFinal(Object value) throws NoSuchFieldException {
        Class<?> type = instance.getClass();
        Agent.setStaticField(type.getDeclaredField("FINAL"), type, value);
    }

    boolean canBeRedefined() {
        return !instance.getClass().isHidden();
    }

    void redefine() {
        hasFirstVersion = !hasFirstVersion;
        Agent.redefine(instance.getClass(), hasFirstVersion ? FIRST_FILE : OTHER_FILE);
    }

    void checkVersion() {
        String expected = hasFirstVersion ? FIRST_VERSION : OTHER_VERSION;
        // Literals are interned, so a copy would be as wrong as other text.
        if (instance.version() != expected) {
            throw new AssertionError("a class has " + instance.version() + ", not " + expected);
        }
    }
}

// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Cleanables are counted under no lock, and not at all under other collectors
 * @run driver TestCleanerCounting
 */

import jdk.test.lib.process.ProcessTools;

import numagen.testlib.JdkTool;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.time.Duration;

public class TestCleanerCounting {
    public static void main(String[] args) throws Exception {
        JdkTool.run("jar cf user.jar -C " + System.getProperty("test.classes") + " .");
        check("Parallel", "", false);

        // A cache holds the static fields of Reference.
        check("NumaGen", "-XX:AOTCacheOutput=user.aot", true);
        check("G1", "-XX:AOTMode=on -XX:AOTCache=user.aot", false);
        check("NumaGen", "-XX:AOTMode=on -XX:AOTCache=user.aot", true);
    }

    private static void check(String collector, String options, boolean isCounted)
            throws Exception {
        String command = "%s/bin/java -XX:+Use%sGC %s -cp user.jar %s";
        String jdk = System.getProperty("test.release.jdk");
        ProcessTools.executeProcess(
                        command.formatted(jdk, collector, options, User.class.getName())
                                .split(" +"))
                .shouldHaveExitValue(0)
                .shouldContain("counted: " + isCounted);
    }

    public static class User {
        public static void main(String[] args) throws Exception {
            Cleaner cleaner = Cleaner.create();
            Thread user = new Thread(() -> cleaner.register(args, () -> {}).clean());
            synchronized (Reference.class) {
                user.start();
                while (!user.join(Duration.ofMillis(10))) {
                    if (user.getState() == Thread.State.BLOCKED) {
                        throw new AssertionError("a cleanable waits for the monitor of Reference");
                    }
                }
            }
            // With --add-opens there would be no cache.
            Field counts = Reference.class.getDeclaredField("CLEANABLE_COUNTS");
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            Class<?> type = unsafe.getClass();
            Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, counts);
            Object address =
                    type.getMethod("getLong", Object.class, long.class)
                            .invoke(unsafe, Reference.class, offset);
            System.out.println("counted: " + !address.equals(0L));
        }
    }
}

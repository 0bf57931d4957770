// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Usage: SteadyUse SHAPE ORIGIN PHASE:GOAL... A thread on each of four CPUs uses one of the Shapes
 * steadily, and takes a census every two seconds. The last census of each phase is printed.
 *
 * <p>A phase ends when its goal has held twice in a row, or is given up. The goal is "home" (most
 * of the data on its reader's node), "spread" (no node has much more than the others), a share such
 * as "95%" that every reader has at home, or just a number of seconds.
 */
final class SteadyUse {
    private static final int PARTS = Shape.PARTS;
    private static final int SECONDS_BETWEEN_CENSUSES = 2;
    private static final int PATIENCE_SECONDS = Integer.getInteger("patience", 30);
    private static final int LEAST_PERCENT_AT_HOME = 90;
    private static final int LEAST_PERCENT_OF_A_PART = 80;
    private static final int MOST_PERCENT_ON_A_NODE = 35;
    private static final int MOST_YOUNG_PAUSES = 40;
    private static final int GARBAGE_BYTES = 48 << 20;

    private enum Origin {
        /** A thread on CPU 0 loads all parts, and young pauses tenure them. */
        LOADER,
        /** The same without those pauses. */
        YOUNG,
        /** Each reader loads its part, and young pauses tenure them. */
        OWN,
        /** Each reader loads a part that only its stack refers to. */
        PRIVATE
    }

    private enum Phase {
        /** Reader n is on CPU n, and uses part n. */
        PARTS,
        /** The readers have swapped parts. */
        SWAPPED,
        /** They have their first parts, and have swapped CPUs. */
        MOVED,
        /** All use all parts. */
        ALL;

        int cpuOf(int reader) {
            return this == MOVED ? Shape.PARTS - 1 - reader : reader;
        }

        int partOf(int reader) {
            return this == SWAPPED ? Shape.PARTS - 1 - reader : reader;
        }
    }

    /** Asks each reader to enter the phase, and to put a census in the place of its CPU. */
    private record Request(Phase phase, int[][] censuses) {}

    private static final Semaphore ANSWERS = new Semaphore(0);
    private static final Semaphore START = new Semaphore(0);
    private static Shape shared;
    private static volatile Request request;

    private SteadyUse() {}

    public static void main(String[] args) throws InterruptedException {
        // The readers never stop by themselves, so a failure here has to end the VM too.
        Threads.start(() -> run(args)).join();
        System.exit(0);
    }

    private static void run(String[] args) {
        String kind = args[0];
        Origin origin = Origin.valueOf(args[1].toUpperCase());
        if (Integer.getInteger("garbageOn") instanceof Integer cpu) {
            leaveGarbage(cpu);
        }
        Kernel.bind(Kernel.THIS_THREAD, 0);
        shared = origin == Origin.PRIVATE ? null : Shapes.named(kind);
        for (int i = 0; i < PARTS; i++) {
            int reader = i;
            if (origin == Origin.LOADER || origin == Origin.YOUNG) {
                shared.load(reader);
            }
            Threads.start(() -> read(reader, kind, origin));
        }
        ANSWERS.acquireUninterruptibly(PARTS);
        if (origin == Origin.LOADER || origin == Origin.OWN) {
            tenure();
        }

        for (int i = 0; i < PARTS; i++) {
            int cpu = i;
            Threads.start(() -> Threads.keepTicking(cpu));
        }
        request = new Request(Phase.PARTS, new int[PARTS][]);
        START.release(PARTS);
        print("loaded", kind, answers());
        for (String phaseAndGoal : List.of(args).subList(2, args.length)) {
            String[] words = phaseAndGoal.split(":");
            print(words[0], kind, watch(words[0], words[1]));
        }
    }

    /** The pool of the CPU's node then has more free chunks than a part needs. */
    private static void leaveGarbage(int cpu) {
        Kernel.bind(Kernel.THIS_THREAD, cpu);
        Reference.reachabilityFence(new byte[GARBAGE_BYTES]);
        WhiteBox.getWhiteBox().youngGC();
    }

    private static void tenure() {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        int pauses = 0;
        for (int part = 0; part < PARTS; part++) {
            for (int i = 0; i < Shape.SPOTS; i++) {
                Object object = shared.spot(part, i).object();
                while (!whiteBox.isObjectInOldGen(object) && !staysYoung(object)) {
                    if (++pauses > MOST_YOUNG_PAUSES) {
                        throw new AssertionError("young pauses do not tenure the data");
                    }
                    Data.churn(1);
                    whiteBox.youngGC();
                }
            }
        }
    }

    /** NumaGen keeps an array of primitives young if G1 would call it humongous. */
    private static boolean staysYoung(Object object) {
        return WhiteBox.getWhiteBox().getObjectSize(object) >= Data.LARGE_BYTES;
    }

    private static void read(int reader, String kind, Origin origin) {
        Kernel.bind(Kernel.THIS_THREAD, reader);
        if (origin == Origin.PRIVATE) {
            Data.churn(Data.WARM_UP_MB);
        }
        Shape shape = origin == Origin.PRIVATE ? Shapes.named(kind) : shared;
        if (origin == Origin.OWN || origin == Origin.PRIVATE) {
            shape.load(reader);
        }
        ANSWERS.release();
        START.acquireUninterruptibly();

        int step = reader << 28;
        while (true) {
            Request current = request;
            int cpu = current.phase.cpuOf(reader);
            Kernel.bind(Kernel.THIS_THREAD, cpu);
            // Any other thread's census would count as use from another node.
            current.censuses[cpu] = Census.sample(shape, current.phase.partOf(reader));
            ANSWERS.release();
            step = useWhile(current, shape, reader, step);
        }
    }

    private static int useWhile(Request current, Shape shape, int reader, int firstStep) {
        boolean usesAll = current.phase == Phase.ALL;
        int part = current.phase.partOf(reader);
        int step = firstStep;
        for (; request == current; step++) {
            shape.use(usesAll ? step & PARTS - 1 : part, step);
        }
        return step;
    }

    /** Returns the last census. */
    private static int[][] watch(String name, String goal) {
        Phase phase = Phase.valueOf(name.toUpperCase());
        boolean isTimed = Character.isDigit(goal.charAt(goal.length() - 1));
        int limit = isTimed ? Integer.parseInt(goal) : PATIENCE_SECONDS;
        long start = System.nanoTime();
        int[][] censuses = ask(phase);
        long seconds = 0;
        long heldSince = -1;
        while (seconds < limit || heldSince >= 0) {
            long next = seconds - seconds % SECONDS_BETWEEN_CENSUSES + SECONDS_BETWEEN_CENSUSES;
            Threads.sleepUntil(start + TimeUnit.SECONDS.toNanos(next));
            censuses = ask(phase);
            seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            boolean holds = !isTimed && holds(goal, censuses);
            if (holds && heldSince >= 0) {
                say("Goal of", name, "reached after", heldSince, "s");
                return censuses;
            }
            heldSince = holds && seconds <= limit ? seconds : -1;
        }
        say("Goal of", name, isTimed ? "not judged after" : "given up after", seconds, "s");
        return censuses;
    }

    private static boolean holds(String goal, int[][] censuses) {
        int[] onNode = new int[PARTS];
        int atHome = 0;
        int lowestPercent = 100;
        for (int cpu = 0; cpu < PARTS; cpu++) {
            int answered = Shape.SPOTS - censuses[cpu][Census.NODES];
            if (answered < Shape.SPOTS / 2) {
                return false;
            }
            atHome += censuses[cpu][cpu];
            lowestPercent = Math.min(lowestPercent, 100 * censuses[cpu][cpu] / answered);
            for (int node = 0; node < PARTS; node++) {
                onNode[node] += censuses[cpu][node];
            }
        }
        if (goal.endsWith("%")) {
            return lowestPercent >= Integer.parseInt(goal, 0, goal.length() - 1, 10);
        }
        Arrays.sort(onNode);
        int total = onNode[0] + onNode[1] + onNode[2] + onNode[3];
        return switch (goal) {
            case "home" ->
                    100 * atHome >= LEAST_PERCENT_AT_HOME * total
                            && lowestPercent >= LEAST_PERCENT_OF_A_PART;
            case "spread" -> 100 * onNode[PARTS - 1] <= MOST_PERCENT_ON_A_NODE * total;
            default -> throw new IllegalArgumentException("unknown goal: " + goal);
        };
    }

    private static int[][] ask(Phase phase) {
        request = new Request(phase, new int[PARTS][]);
        return answers();
    }

    private static int[][] answers() {
        ANSWERS.acquireUninterruptibly(PARTS);
        return request.censuses;
    }

    private static void print(String phase, String kind, int[][] censuses) {
        for (int cpu = 0; cpu < PARTS; cpu++) {
            Census.print(phase, kind, cpu, censuses[cpu]);
        }
    }

    /** Linking a string concatenation takes long under emulation. */
    private static void say(Object... words) {
        StringBuilder line = new StringBuilder();
        for (Object word : words) {
            line.append(word).append(' ');
        }
        System.out.println(line.toString().strip());
    }
}

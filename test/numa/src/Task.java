// SPDX-License-Identifier: GPL-2.0-only

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the kernel reports about one of this VM's threads. */
record Task(String name, String allowedCpus, long pageFaults) {
    private static final String ALLOWED_CPUS = "Cpus_allowed_list:";

    /** Counted from the field that follows the name in the file "stat". */
    private static final int MINOR_FAULTS_FIELD = 7;

    static List<Task> all() throws IOException {
        List<Task> tasks = new ArrayList<>();
        for (File directory : new File("/proc/self/task").listFiles()) {
            try {
                tasks.add(at(directory.toPath()));
            } catch (IOException e) {
                // A thread may end at any moment.
                if (directory.exists()) {
                    throw e;
                }
            }
        }
        return tasks;
    }

    static Task current() throws IOException {
        return at(Path.of("/proc/thread-self"));
    }

    private static Task at(Path directory) throws IOException {
        String stat = Files.readString(directory.resolve("stat"));
        String status = Files.readString(directory.resolve("status"));
        int nameEnd = stat.lastIndexOf(')');
        int cpus = status.indexOf(ALLOWED_CPUS) + ALLOWED_CPUS.length();
        return new Task(
                stat.substring(stat.indexOf('(') + 1, nameEnd),
                status.substring(cpus, status.indexOf('\n', cpus)).strip(),
                Long.parseLong(stat.substring(nameEnd + 2).split(" ")[MINOR_FAULTS_FIELD]));
    }
}

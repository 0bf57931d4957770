// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench;

import java.nio.file.Files;
import java.nio.file.Path;

/** Something that the user can put right. It is shown as its message, without a stack trace. */
public final class UserError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UserError(String format, Object... arguments) {
        super(format.formatted(arguments));
    }

    /** Stops unless the path names a file. {@code what} says what the file should have been. */
    public static void unlessFile(Path path, String what) {
        if (!Files.isRegularFile(path)) {
            throw new UserError(
                    "%s %s %s",
                    what, path, Files.exists(path) ? "is not a file" : "does not exist");
        }
    }
}

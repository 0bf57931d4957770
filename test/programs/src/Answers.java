// SPDX-License-Identifier: GPL-2.0-only

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.CRC32C;

/** Condenses a sequence of answers into one line that two runs can be compared by. */
final class Answers {
    private final CRC32C checksum = new CRC32C();
    private long count;

    void add(String answer) {
        checksum.update(answer.getBytes(UTF_8));
        checksum.update('\n');
        count++;
    }

    @Override
    public String toString() {
        if (count == 0) {
            throw new IllegalStateException("there are no answers to compare");
        }
        return "%d answers, checksum %08x".formatted(count, checksum.getValue());
    }
}

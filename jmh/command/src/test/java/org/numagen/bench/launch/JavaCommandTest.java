// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.numagen.bench.UserError;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

class JavaCommandTest {
    @TempDir Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    -XX:+UseG1GC -Xmx1g Main                    | -Xmx1g OURS Main
                    java -XX:-UseG1GC -XX:+UseZGC Main.java     | OURS Main.java
                    -cp lib Main -XX:+UseG1GC @file             | -cp lib OURS Main -XX:+UseG1GC @file
                    -p mods -m app/Main -v                      | -p mods OURS -m app/Main -v
                    --module=app/Main -v                        | OURS --module=app/Main -v
                    -XX:+UseAdaptiveSizePolicyWithSystemGC Main | -XX:+UseAdaptiveSizePolicyWithSystemGC OURS Main
                    """)
    void replacesTheChoiceOfCollector(String given, String expected) throws IOException {
        assertEquals(
                expected,
                String.join(
                        " ",
                        JavaCommand.parse(List.of(given.split(" ")), Map.of())
                                .arguments(List.of("OURS"))));
    }

    @Test
    void looksInsideArgumentFiles() throws IOException {
        Path file =
                Files.writeString(
                        directory.resolve("my options"),
                        """
                        # -Dcommented=out\r
                        -XX:+UseSerialGC -Dname="two words" '-Dtab=a\\tb'\r
                        -cp "one.jar:\\
                             two.jar"
                        Main first
                        """);
        JavaCommand command = JavaCommand.parse(List.of("@" + file, "second"), Map.of());
        assertEquals(
                List.of("-Dname=two words", "-Dtab=a\tb", "-cp", "one.jar:two.jar"),
                command.vmOptions());
        assertEquals(List.of("Main", "first", "second"), command.program());
        assertEquals(List.of("-XX:+UseSerialGC"), command.removed());
    }

    @Test
    void looksInsideTheEnvironment() throws IOException {
        JavaCommand command =
                JavaCommand.parse(
                        List.of("Main"),
                        Map.of(
                                "JAVA_TOOL_OPTIONS",
                                "-XX:+UseZGC -Xss1m",
                                "JDK_JAVA_OPTIONS",
                                "-XX:+UseZGC",
                                "OTHER",
                                "-XX:+UseZGC"));
        assertEquals(
                Map.of("JAVA_TOOL_OPTIONS", " -Xss1m", "OTHER", "-XX:+UseZGC"),
                command.environment());
    }

    @ParameterizedTest
    @CsvSource({
        "-jar absent.jar, the jar absent.jar does not exist",
        "@absent, the argument file absent does not exist",
        "-Xmx1g, name no main class"
    })
    void namesWhatIsMissing(String given, String message) {
        assertContains(
                assertThrows(
                                UserError.class,
                                () -> JavaCommand.parse(List.of(given.split(" ")), Map.of()))
                        .getMessage(),
                message);
    }
}

// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;

import org.numagen.bench.UserError;

import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Collectors;

/** Reads and writes {@link Results} as JSON. */
public final class ResultsFile {
    private static final ObjectMapper JSON =
            JsonMapper.builder()
                    .enable(SerializationFeature.INDENT_OUTPUT)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                    .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                    .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
                    .serializationInclusion(JsonInclude.Include.NON_NULL)
                    .build();

    private ResultsFile() {}

    public static Results read(Path file) throws IOException {
        UserError.unlessFile(file, "the results file");
        JsonNode tree = parse(file);
        JsonNode version = tree.path("formatVersion");
        if (!version.isInt()) {
            throw new UserError(
                    "%s is not a results file of numagen-bench: it has no whole number as"
                            + " \"formatVersion\"",
                    file);
        }
        if (version.intValue() != Results.FORMAT_VERSION) {
            throw new UserError(
                    "%s has format version %s, and this release reads version %d",
                    file, version, Results.FORMAT_VERSION);
        }
        try {
            return JSON.treeToValue(tree, Results.class);
        } catch (JsonMappingException e) {
            String cause =
                    switch (e) {
                        case ValueInstantiationException refused -> refused.getCause().getMessage();
                        case InvalidFormatException invalid ->
                                "'" + invalid.getValue() + "' is not allowed there";
                        case MismatchedInputException _ -> "that is the wrong kind of value";
                        default -> e.getOriginalMessage();
                    };
            throw new UserError("%s is damaged at %s: %s", file, place(e), cause);
        }
    }

    private static JsonNode parse(Path file) throws IOException {
        if (Files.size(file) == 0) {
            throw new UserError("%s is empty", file);
        }
        try {
            return JSON.readTree(file.toFile());
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            // The rest of Jackson's message is advice to programmers.
            String cause = e.getOriginalMessage().split(": | \\(start marker| \\(bound|\n")[0];
            throw new UserError("%s is damaged or not JSON%s: %s", file, line, cause);
        } catch (CharConversionException e) {
            throw new UserError("%s is damaged or not JSON: %s", file, e.getMessage());
        }
    }

    private static String place(JsonMappingException e) {
        return e.getPath().stream()
                .map(
                        step ->
                                step.getFieldName() == null
                                        ? "[" + step.getIndex() + "]"
                                        : "." + step.getFieldName())
                .collect(Collectors.joining("", "$", ""));
    }

    /** Replaces the file in one step, so that an interruption leaves the old content or the new. */
    public static void write(Results results, Path file) throws IOException {
        Path partial = file.resolveSibling(file.getFileName() + ".partial");
        Files.writeString(partial, JSON.writeValueAsString(results) + "\n");
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** The path beside a results file that has another ending in place of ".json". */
    public static Path sibling(Path file, String ending) {
        return file.resolveSibling(
                file.getFileName().toString().replaceFirst("\\.json$", "") + ending);
    }
}

// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import org.numagen.jmh.support.Noise;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Documents of numbered words whose frequencies follow Zipf's law, searchable by brute force. */
public final class Corpus {
    private static final int VOCABULARY = 20_000;
    private static final int WORDS_PER_DOCUMENT = 40;

    private final int[][] documents;

    public Corpus(int size) {
        documents = new int[size][];
        Arrays.setAll(
                documents,
                i ->
                        Noise.at(0, i)
                                .doubles(WORDS_PER_DOCUMENT)
                                .mapToInt(uniform -> (int) Math.pow(VOCABULARY, uniform))
                                .toArray());
    }

    public static String spell(int word) {
        return "w" + word;
    }

    public String text(int document) {
        return IntStream.of(documents[document])
                .mapToObj(Corpus::spell)
                .collect(Collectors.joining(" "));
    }

    long count(Predicate<int[]> matches) {
        return Stream.of(documents).filter(matches).count();
    }

    /** For each word, the documents that have it. */
    public int[] countByWord() {
        int[] counts = new int[VOCABULARY];
        for (int[] document : documents) {
            IntStream.of(document).distinct().forEach(word -> counts[word]++);
        }
        return counts;
    }

    static boolean has(int[] document, int word) {
        for (int each : document) {
            if (each == word) {
                return true;
            }
        }
        return false;
    }

    static boolean hasPhrase(int[] document, int first, int second) {
        for (int i = 1; i < document.length; i++) {
            if (document[i - 1] == first && document[i] == second) {
                return true;
            }
        }
        return false;
    }
}

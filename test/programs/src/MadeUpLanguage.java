// SPDX-License-Identifier: GPL-2.0-only

import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Documents and queries in a made-up language. Each is a function of its number alone. */
final class MadeUpLanguage {
    private static final int VOCABULARY = 20_000;
    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";

    private MadeUpLanguage() {}

    static String document(int number) {
        SplittableRandom random = new SplittableRandom(number);
        StringJoiner text = new StringJoiner(" ");
        for (int words = random.nextInt(20, 120); words > 0; words--) {
            text.add(word(random));
        }
        return text.toString();
    }

    /** A query in the syntax of Lucene's classic parser. */
    static String query(int number) {
        SplittableRandom random = new SplittableRandom(~number);
        return switch (number % 6) {
            case 0 -> word(random);
            case 1 -> word(random) + " " + word(random) + " " + word(random);
            case 2 -> "+" + word(random) + " +" + word(random);
            case 3 -> "+" + word(random) + " -" + word(random);
            case 4 -> "\"" + word(random) + " " + word(random) + "\"~3";
            default -> word(random) + CONSONANTS.charAt(random.nextInt(CONSONANTS.length())) + "*";
        };
    }

    /** Word frequencies follow Zipf's law, and frequent words are short. */
    private static String word(SplittableRandom random) {
        int rank = (int) StrictMath.pow(VOCABULARY, random.nextDouble());
        StringBuilder word = new StringBuilder();
        while (rank > 0) {
            word.append(CONSONANTS.charAt(rank % CONSONANTS.length()));
            rank /= CONSONANTS.length();
            word.append(VOWELS.charAt(rank % VOWELS.length()));
            rank /= VOWELS.length();
        }
        return word.toString();
    }
}

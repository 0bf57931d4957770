// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.WrongAnswer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** The service: a large table of immutable profiles that requests read and now and then replace. */
final class ProfileStore implements Store {
    private static final int PURCHASES_PER_PROFILE = 10;
    private static final int PROFILES_PER_REQUEST = 24;
    private static final int RECOMMENDATIONS = 20;

    /** Roughly, with compressed references. */
    private static final int PROFILE_BYTES = 900;

    private final AtomicReferenceArray<Profile> profiles;
    private final int replacedBytes;

    private record Purchase(String product, long cents) {}

    private record Profile(int id, List<Purchase> purchases, long totalCents) {
        static Profile generate(int id, RandomGenerator random) {
            Purchase[] purchases = new Purchase[PURCHASES_PER_PROFILE];
            long total = 0;
            for (int i = 0; i < purchases.length; i++) {
                purchases[i] =
                        new Purchase("product-" + random.nextInt(1000), random.nextLong(10_000));
                total += purchases[i].cents;
            }
            return new Profile(id, List.of(purchases), total);
        }
    }

    ProfileStore(int megabytes, int replacedBytes) {
        this.replacedBytes = replacedBytes;
        profiles = new AtomicReferenceArray<>((int) (((long) megabytes << 20) / PROFILE_BYTES));
        SplittableRandom random = Noise.at(0, 0);
        for (int id = 0; id < profiles.length(); id++) {
            profiles.set(id, Profile.generate(id, random));
        }
    }

    /** Lists the products on which some random customers spent most. */
    @Override
    public String serve(RandomGenerator random) {
        Map<String, Long> spending = new HashMap<>();
        long expectedCents = 0;
        for (int i = 0; i < PROFILES_PER_REQUEST; i++) {
            int id = random.nextInt(profiles.length());
            Profile profile = profiles.get(id);
            WrongAnswer.unlessEqual(id, profile.id, "a profile's id");
            expectedCents += profile.totalCents;
            profile.purchases.forEach(
                    purchase -> spending.merge(purchase.product, purchase.cents, Long::sum));
        }
        WrongAnswer.unlessEqual(
                expectedCents,
                spending.values().stream().mapToLong(Long::longValue).sum(),
                "the total spent");
        for (int left = (replacedBytes + random.nextInt(PROFILE_BYTES)) / PROFILE_BYTES;
                left > 0;
                left--) {
            int id = random.nextInt(profiles.length());
            profiles.set(id, Profile.generate(id, random));
        }
        return spending.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(RECOMMENDATIONS)
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(Collectors.joining("\n"));
    }
}

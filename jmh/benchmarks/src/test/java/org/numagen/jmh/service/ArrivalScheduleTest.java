// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

import java.util.concurrent.atomic.AtomicLong;

class ArrivalScheduleTest {
    @Test
    void aStallDoesNotPostponeLaterRequests() {
        AtomicLong clock = new AtomicLong(5000);
        ArrivalSchedule schedule = new ArrivalSchedule(1e6, clock::get);
        assertEquals(5000, schedule.awaitNext());
        clock.set(1_000_000);
        assertEquals(6000, schedule.awaitNext());
        assertEquals(7000, schedule.awaitNext());
    }

    @Test
    void noRequestStartsEarly() {
        AtomicLong clock = new AtomicLong();
        ArrivalSchedule schedule = new ArrivalSchedule(1e6, () -> clock.addAndGet(100));
        for (int i = 0; i < 5; i++) {
            assertTrue(schedule.awaitNext() <= clock.get());
        }
    }
}

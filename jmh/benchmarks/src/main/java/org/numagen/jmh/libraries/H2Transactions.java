// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import org.h2.jdbcx.JdbcDataSource;
import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Transfers between the accounts of an in-memory database, each followed by a range query. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class H2Transactions extends MeteredBenchmark {
    private static final int OPENING_BALANCE = 1000;
    private static final int BRANCH_ACCOUNTS = 10;

    /** Branches, of ten accounts each. Money never leaves its branch. */
    @Param("20000")
    public int size;

    private final JdbcDataSource database = new JdbcDataSource();
    private final LongAdder transfers = new LongAdder();
    private Connection owner;

    /** One thread's connection. It ends with the database. */
    @State(Scope.Thread)
    public static class Teller {
        Connection connection;
        PreparedStatement book;
        PreparedStatement audit;

        @Setup
        public void connect(H2Transactions bank) throws SQLException {
            connection = bank.database.getConnection();
            connection.setAutoCommit(false);
            book =
                    connection.prepareStatement(
                            "UPDATE account SET balance = balance + ?, bookings = bookings + 1"
                                    + " WHERE id = ?");
            audit =
                    connection.prepareStatement(
                            "SELECT SUM(balance) FROM account WHERE id BETWEEN ? AND ?");
        }

        void book(int account, int amount) throws SQLException {
            book.setInt(1, amount);
            book.setInt(2, account);
            WrongAnswer.unlessEqual(1, book.executeUpdate(), "the number of updated rows");
        }

        long balanceOf(int firstAccount, int lastAccount) throws SQLException {
            audit.setInt(1, firstAccount);
            audit.setInt(2, lastAccount);
            return single(audit.executeQuery());
        }
    }

    @Setup
    public void create() throws SQLException {
        database.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";LOCK_TIMEOUT=60000");
        owner = database.getConnection();
        try (Statement statement = owner.createStatement()) {
            statement.execute(
                    "CREATE TABLE account(id INT PRIMARY KEY, holder VARCHAR, balance BIGINT,"
                            + " bookings BIGINT)");
            statement.execute(
                    "INSERT INTO account SELECT X - 1, 'holder ' || X, "
                            + OPENING_BALANCE
                            + ", 0 FROM SYSTEM_RANGE(1, "
                            + size * BRANCH_ACCOUNTS
                            + ")");
        }
    }

    @Benchmark
    public void run(Teller teller) throws SQLException {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int first = random.nextInt(size) * BRANCH_ACCOUNTS;
        int amount = random.nextInt(-100, 100);
        // Every transfer locks its branch's first account first. That rules out deadlock, and keeps
        // the branch still while it is audited.
        teller.book(first, -amount);
        teller.book(first + random.nextInt(1, BRANCH_ACCOUNTS), amount);
        long balance = teller.balanceOf(first, first + BRANCH_ACCOUNTS - 1);
        teller.connection.commit();
        transfers.increment();
        WrongAnswer.unlessEqual(BRANCH_ACCOUNTS * OPENING_BALANCE, balance, "a branch's balance");
    }

    @TearDown
    public void checkAndClose() throws SQLException {
        try (Statement statement = owner.createStatement()) {
            long bookings = single(statement.executeQuery("SELECT SUM(bookings) FROM account"));
            statement.execute("SHUTDOWN");
            WrongAnswer.unlessEqual(2 * transfers.sum(), bookings, "the number of bookings");
        }
    }

    private static long single(ResultSet result) throws SQLException {
        try (result) {
            result.next();
            return result.getLong(1);
        }
    }
}

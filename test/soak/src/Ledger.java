// SPDX-License-Identifier: GPL-2.0-only
package numagen.soak;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A table of accounts, in which each counts its visits. */
final class Ledger {
    private Ledger() {}

    static void create(Connection database, int accounts) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE account(id INT PRIMARY KEY, visits BIGINT)");
            statement.execute(
                    "INSERT INTO account SELECT x, 0 FROM SYSTEM_RANGE(0, " + (accounts - 1) + ")");
        }
    }

    static void visit(Connection database, int account) throws SQLException {
        try (PreparedStatement update =
                database.prepareStatement("UPDATE account SET visits = visits + 1 WHERE id = ?")) {
            update.setInt(1, account);
            update.executeUpdate();
        }
    }

    static void requireVisits(Connection database, long expected) throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet sum = statement.executeQuery("SELECT SUM(visits) FROM account")) {
            sum.next();
            if (sum.getLong(1) != expected) {
                throw new AssertionError(sum.getLong(1) + " visits are recorded, of " + expected);
            }
        }
    }
}

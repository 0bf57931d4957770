// SPDX-License-Identifier: GPL-2.0-only

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Tellers move money between the shared accounts of an in-memory H2 database. Transfers commute,
 * and a teller reads only what it wrote itself, so the answers do not depend on the schedule.
 */
final class H2Bank {
    private static final String URL = "jdbc:h2:mem:bank;LOCK_TIMEOUT=600000";
    private static final int TELLERS = 4;
    private static final int ACCOUNTS = 2_000;
    private static final int TRANSFERS_PER_TELLER = 6_000;
    private static final int TRANSFERS_PER_REPORT = 500;
    private static final int TRANSFERS_PER_ROLLBACK = 10;

    private final Connection connection;
    private final Answers answers = new Answers();

    private record Transfer(int serial, int payer, int payee, int amount, String memo) {
        static Transfer random(int serial, Random random) {
            // Rows are then locked in the order of their ids, which rules out deadlock.
            int payer = random.nextInt(ACCOUNTS - 1);
            int payee = random.nextInt(payer + 1, ACCOUNTS);
            String memo = "invoice " + Long.toHexString(random.nextLong());
            return new Transfer(serial, payer, payee, random.nextInt(-500, 500), memo);
        }

        boolean isCancelled() {
            return serial % TRANSFERS_PER_ROLLBACK == 0;
        }
    }

    private H2Bank(Connection connection) {
        this.connection = connection;
    }

    public static void main(String[] args) throws Exception {
        try (Connection connection = DriverManager.getConnection(URL)) {
            H2Bank head = new H2Bank(connection);
            head.openAccounts();
            for (Answers answers : Workers.run(TELLERS, H2Bank::runTeller)) {
                System.out.println("teller: " + answers);
            }
            head.audit();
            System.out.println("audit: " + head.answers);
        }
    }

    private static Answers runTeller(int teller) throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL)) {
            connection.setAutoCommit(false);
            H2Bank branch = new H2Bank(connection);
            List<Transfer> batch = planBatch(teller);
            for (Transfer transfer : batch) {
                branch.book(teller, transfer);
                if (transfer.serial() % TRANSFERS_PER_REPORT == 0) {
                    branch.report(teller);
                }
            }
            branch.reconcile(teller, batch);
            return branch.answers;
        }
    }

    /**
     * H2 hangs most of what it allocates on its shared session. The batch is private data that
     * lives long, which is what a major collection is for.
     */
    private static List<Transfer> planBatch(int teller) {
        Random random = new Random(teller);
        return IntStream.rangeClosed(1, TRANSFERS_PER_TELLER)
                .mapToObj(serial -> Transfer.random(serial, random))
                .toList();
    }

    private void openAccounts() throws SQLException {
        update("CREATE TABLE account (id INT PRIMARY KEY, owner VARCHAR, balance BIGINT)");
        update(
                """
                CREATE TABLE ledger (teller INT, serial INT, payer INT, payee INT, amount INT,
                                     memo VARCHAR, PRIMARY KEY (teller, serial))\
                """);
        update("CREATE INDEX ON ledger (payer)");
        update(
                "INSERT INTO account SELECT x, 'owner ' || MOD(x, 97), 0 FROM SYSTEM_RANGE(0, ?)",
                ACCOUNTS - 1);
    }

    private void book(int teller, Transfer t) throws SQLException {
        update("UPDATE account SET balance = balance - ? WHERE id = ?", t.amount(), t.payer());
        update("UPDATE account SET balance = balance + ? WHERE id = ?", t.amount(), t.payee());
        update(
                "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?)",
                teller,
                t.serial(),
                t.payer(),
                t.payee(),
                t.amount(),
                t.memo());
        if (t.isCancelled()) {
            connection.rollback();
        } else {
            connection.commit();
        }
    }

    /** The database must hold exactly what this teller has committed. */
    private void reconcile(int teller, List<Transfer> batch) throws SQLException {
        String sql = "SELECT * EXCEPT (teller) FROM ledger WHERE teller = ? ORDER BY serial";
        List<Transfer> stored = new ArrayList<>();
        try (PreparedStatement statement = prepare(sql, teller);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                stored.add(
                        new Transfer(
                                rows.getInt(1),
                                rows.getInt(2),
                                rows.getInt(3),
                                rows.getInt(4),
                                rows.getString(5)));
            }
        }
        if (!stored.equals(batch.stream().filter(t -> !t.isCancelled()).toList())) {
            throw new AssertionError("the ledger differs from the batch of teller " + teller);
        }
    }

    private void report(int teller) throws SQLException {
        query(
                """
                SELECT owner, COUNT(*), SUM(amount), LISTAGG(memo) WITHIN GROUP (ORDER BY memo)
                FROM ledger JOIN account ON id = payee WHERE teller = ?
                GROUP BY owner ORDER BY owner\
                """,
                teller);
    }

    private void audit() throws SQLException {
        query("SELECT * FROM account ORDER BY id");
        query("SELECT * FROM ledger ORDER BY memo, teller, serial");
        query("SELECT payer, SUM(amount) FROM ledger GROUP BY payer ORDER BY payer");
    }

    private void update(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.executeUpdate();
        }
    }

    private void query(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= columns; column++) {
                    row.add(rows.getString(column));
                }
                answers.add(row.toString());
            }
        }
    }

    private PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }
}

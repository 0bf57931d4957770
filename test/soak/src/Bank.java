// SPDX-License-Identifier: GPL-2.0-only
package numagen.soak;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.h2.jdbcx.JdbcConnectionPool;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Tomcat on two loopback ports. Each request writes to H2, and answers from a cache. */
final class Bank {
    static final int ACCOUNTS = 100_000;

    /** So few of the accounts that the cache keeps replacing old data. */
    private static final int CACHED_STATEMENTS = 30_000;

    private static final int STATEMENT_LINES = 40;
    private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();

    private final Tomcat tomcat = new Tomcat();
    private final JdbcConnectionPool database =
            JdbcConnectionPool.create("jdbc:h2:mem:bank", "", "");
    private final LoadingCache<Integer, List<String>> statements =
            Caffeine.newBuilder().maximumSize(CACHED_STATEMENTS).build(Bank::linesOf);
    private final Connector platform = addConnector(false);
    private final Connector virtual = addConnector(true);

    Bank() throws SQLException, LifecycleException {
        try (Connection connection = database.getConnection()) {
            Ledger.create(connection, ACCOUNTS);
        }
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "statement", new StatementServlet());
        context.addServletMappingDecoded("/", "statement");
        tomcat.start();
    }

    private Connector addConnector(boolean usesVirtualThreads) {
        Connector connector = new Connector();
        connector.setPort(0);
        connector.setProperty("address", LOOPBACK);
        connector.setProperty("useVirtualThreads", String.valueOf(usesVirtualThreads));
        tomcat.getService().addConnector(connector);
        return connector;
    }

    URI address(int account, boolean isVirtual) {
        int port = (isVirtual ? virtual : platform).getLocalPort();
        return URI.create("http://" + LOOPBACK + ":" + port + "/?account=" + account);
    }

    static String expectedAnswer(int account, boolean isVirtual) {
        return answer(linesOf(account), isVirtual);
    }

    void requireVisits(long expected) throws SQLException {
        try (Connection connection = database.getConnection()) {
            Ledger.requireVisits(connection, expected);
        }
    }

    private static List<String> linesOf(int account) {
        return new Random(account)
                .ints(STATEMENT_LINES)
                .mapToObj(cents -> "paid " + cents)
                .toList();
    }

    private static String answer(List<String> lines, boolean isVirtual) {
        return lines.stream().collect(Collectors.joining("\n", "virtual: " + isVirtual + "\n", ""));
    }

    private final class StatementServlet extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            int account = Integer.parseInt(request.getParameter("account"));
            try (Connection connection = database.getConnection()) {
                Ledger.visit(connection, account);
            } catch (SQLException e) {
                throw new ServletException(e);
            }
            response.getWriter()
                    .write(answer(statements.get(account), Thread.currentThread().isVirtual()));
        }
    }
}

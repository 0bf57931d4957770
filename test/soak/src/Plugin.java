// SPDX-License-Identifier: GPL-2.0-only
package numagen.soak;

import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.util.Properties;

/** A short job that loads a copy of H2 of its own, and leaves it to be unloaded. */
final class Plugin {
    private static final int ACCOUNTS = 1000;

    private Plugin() {}

    static Void run() throws Exception {
        URL[] jar = {org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader =
                new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
            Class<?> type = loader.loadClass(org.h2.Driver.class.getName());
            Driver driver = (Driver) type.getConstructor().newInstance();
            try (Connection database =
                    driver.connect("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE", new Properties())) {
                Ledger.create(database, ACCOUNTS);
                for (int account = 0; account < ACCOUNTS; account++) {
                    Ledger.visit(database, account);
                }
                Ledger.requireVisits(database, ACCOUNTS);
            }
            // The driver has registered itself, which would keep its loader alive.
            type.getMethod("unload").invoke(null);
        }
        return null;
    }
}

// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.startup.Tomcat;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Logger;

/** An embedded Tomcat on a free loopback port, which renders orders as XML. */
final class OrderServer {
    private static final String LOOPBACK = "127.0.0.1";

    // Held here because the log manager forgets the level of a logger that nothing refers to.
    private static final Logger LOGGER = Logger.getLogger("org.apache");

    private final Tomcat tomcat = new Tomcat();
    private final Path baseDirectory = Files.createTempDirectory("numagen-tomcat");

    OrderServer() throws IOException, LifecycleException {
        LOGGER.setLevel(java.util.logging.Level.SEVERE);
        tomcat.setBaseDir(baseDirectory.toString());
        Connector connector = new Connector();
        connector.setPort(0);
        connector.setProperty("address", LOOPBACK);
        connector.setProperty("maxKeepAliveRequests", "-1");
        tomcat.setConnector(connector);
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "orders", new OrderServlet());
        context.addServletMappingDecoded("/order", "orders");
        tomcat.start();
    }

    URL url(int id, int lines) throws MalformedURLException {
        int port = tomcat.getConnector().getLocalPort();
        return URI.create("http://" + LOOPBACK + ":" + port + "/order?id=" + id + "&lines=" + lines)
                .toURL();
    }

    void stop() throws LifecycleException {
        tomcat.stop();
        tomcat.destroy();
        ExpandWar.delete(baseDirectory.toFile());
    }

    private static final class OrderServlet extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException {
            Order order =
                    Order.generate(
                            Integer.parseInt(request.getParameter("id")),
                            Integer.parseInt(request.getParameter("lines")));
            response.setContentType("application/xml;charset=UTF-8");
            response.getWriter().write(order.toXml());
        }
    }
}

// SPDX-License-Identifier: GPL-2.0-only

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A server in miniature. Each thread receives orders as text, parses them and writes invoices.
 * Nearly everything dies with its request, but now and then an order goes into a table that all
 * share.
 */
public final class Orders {
    private static final int CLIENTS = 16;
    private static final int ORDERS_PER_CLIENT = 60_000;
    private static final int RECENT_ORDERS = 2_000;
    private static final int KEEP_ONE_IN = 100;

    private record Item(String product, int quantity) {}

    private final Map<Integer, List<Item>> recentOrders = new ConcurrentHashMap<>();

    private Orders() {}

    public static void main(String[] args) throws IOException {
        Orders server = new Orders();
        long start = System.nanoTime();
        long checksum = IntStream.range(0, CLIENTS).parallel().mapToLong(server::serve).sum();
        System.out.println("millis " + (System.nanoTime() - start) / 1_000_000);
        System.out.println("checksum " + checksum);
        Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .forEach(System.out::println);
    }

    private long serve(int client) {
        SplittableRandom random = new SplittableRandom(client);
        long checksum = 0;
        for (int i = 0; i < ORDERS_PER_CLIENT; i++) {
            List<Item> order = parse(receive(random));
            checksum += invoice(order).hashCode();
            if (i % KEEP_ONE_IN == 0) {
                recentOrders.put(random.nextInt(RECENT_ORDERS), order);
            }
        }
        return checksum;
    }

    private static String receive(SplittableRandom random) {
        StringBuilder text = new StringBuilder();
        for (int items = random.nextInt(5, 30); items > 0; items--) {
            text.append("product-").append(random.nextInt(100));
            text.append('=').append(random.nextInt(1, 10)).append(';');
        }
        return text.toString();
    }

    private static List<Item> parse(String text) {
        List<Item> order = new ArrayList<>();
        for (String item : text.split(";")) {
            String[] fields = item.split("=");
            order.add(new Item(fields[0], Integer.parseInt(fields[1])));
        }
        return order;
    }

    private static String invoice(List<Item> order) {
        Map<String, Integer> quantities = new TreeMap<>();
        for (Item item : order) {
            quantities.merge(item.product(), item.quantity(), Integer::sum);
        }
        return quantities.toString();
    }
}

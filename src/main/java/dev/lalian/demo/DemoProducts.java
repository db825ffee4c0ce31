package dev.lalian.demo;

import static java.util.stream.Collectors.joining;

import dev.lalian.table.row.LoadMode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Four weeks of a made-up product catalog, with the mishaps that a nightly job meets. The seed is fixed. */
final class DemoProducts {
    static final String TABLE = "products";
    static final String DEFINITION = """
            {"key": ["sku"], "columns": [
              {"name": "sku", "type": "text"}, {"name": "name", "type": "text"}, {"name": "category", "type": "text"},
              {"name": "price", "type": "decimal"}, {"name": "warehouse", "type": "text"}, {"name": "on_sale", "type": "boolean"}],
             "deleteWhen": {"field": "op", "values": ["D"]},
             "checks": [{"name": "has a name and a category", "rows": ["name:notnull", "category:notnull"]},
                        {"name": "few prices move", "column": "price", "maxChangedPercent": 20, "onFail": "warn"}]}""";

    private static final String HEADER = "sku,name,category,price,warehouse,on_sale,op\n";
    private static final int DAYS = 28;
    private static final int FIRST_PRODUCTS = 600;
    private static final int MISSING_DAY = 9;
    private static final int LATE_DAY = 15;
    private static final int REFUSED_DAY = 20;
    private static final int HELD_DAY = 22;
    private static final int BAD_DAY = 25;
    private static final List<String> GOODS = List.of(
            "Longjing tea 龙井茶,Grocery",
            "Rice cooker 电饭煲,Kitchen",
            "Desk lamp 台灯,Home",
            "Wok 炒锅,Kitchen",
            "Headphones 耳机,Electronics",
            "Backpack 双肩包,Travel",
            "Keyboard 键盘,Electronics",
            "Umbrella 雨伞,Travel");
    private static final List<String> WAREHOUSES = List.of("Shanghai", "Shenzhen", "Chengdu", "Wuhan");

    private final Random random = new Random(7);
    private final List<Product> live = new ArrayList<>();
    private int made;

    /** A faulty one is meant to be refused, or held. */
    record DailyExtract(LocalDate date, LoadMode mode, String csv, boolean faulty) {}

    private record Product(int number, String goods, int cents, String warehouse, boolean onSale) {
        String line(String price, String operation) {
            return "P%s,%s,%s,%s,%s,%s\n".formatted(number, goods, price, warehouse, onSale, operation);
        }

        String line(String operation) {
            return line(BigDecimal.valueOf(cents, 2).toPlainString(), operation);
        }
    }

    private DemoProducts() {}

    /** In the order of their arrival. */
    static List<DailyExtract> until(LocalDate lastDay) {
        DemoProducts products = new DemoProducts();
        LocalDate first = lastDay.minusDays(DAYS - 1);
        List<DailyExtract> extracts = new ArrayList<>();
        extracts.add(new DailyExtract(first, LoadMode.FULL, HEADER + products.insert(FIRST_PRODUCTS), false));
        for (int day = 1; day < DAYS; day++) {
            LocalDate date = first.plusDays(day);
            if (day == REFUSED_DAY) {
                extracts.add(new DailyExtract(date, LoadMode.DELTA, HEADER + products.everyOther("n/a", 6), true));
            }
            if (day == HELD_DAY) {
                extracts.add(new DailyExtract(date, LoadMode.DELTA, HEADER + products.withoutWarehouses(), true));
            } else if (day != MISSING_DAY) {
                String rows =
                        day == BAD_DAY ? products.everyOther("0.00", FIRST_PRODUCTS * 3 / 4) : products.usualDay();
                // The day after the late one overtakes it.
                extracts.add(
                        extracts.size() - (day == LATE_DAY + 1 ? 1 : 0),
                        new DailyExtract(date, LoadMode.DELTA, HEADER + rows, false));
            }
        }
        return extracts;
    }

    private String usualDay() {
        StringBuilder rows = new StringBuilder();
        for (int deletes = random.nextInt(6); deletes > 0; deletes--) {
            rows.append(live.remove(random.nextInt(live.size())).line("D"));
        }
        int oneIn = 15 + random.nextInt(20);
        for (int index = 0; index < live.size(); index++) {
            if (random.nextInt(index < 5 ? 6 : oneIn) == 0) {
                Product old = live.get(index);
                boolean moves = random.nextInt(4) == 0;
                live.set(
                        index,
                        new Product(
                                old.number(),
                                old.goods(),
                                Math.max(500, old.cents() + 100 * (random.nextInt(21) - 10)),
                                moves ? pick(WAREHOUSES) : old.warehouse(),
                                random.nextInt(5) == 0));
                rows.append(live.get(index).line("U"));
            }
        }
        return rows + insert(3 + random.nextInt(10));
    }

    private String insert(int count) {
        StringBuilder rows = new StringBuilder();
        for (int index = 0; index < count; index++) {
            Product product =
                    new Product(1001 + made++, pick(GOODS), 1990 + 1000 * random.nextInt(40), pick(WAREHOUSES), false);
            live.add(product);
            rows.append(product.line("I"));
        }
        return rows.toString();
    }

    /** Gives a wrong price to every other one of the first products. */
    private String everyOther(String price, int among) {
        return IntStream.range(0, among / 2)
                .mapToObj(index -> live.get(2 * index).line(price, "U"))
                .collect(joining());
    }

    /** As after a failed join in the source. */
    private String withoutWarehouses() {
        return live.stream()
                .skip(10)
                .map(old -> new Product(old.number(), old.goods(), old.cents(), "", old.onSale()).line("U"))
                .collect(joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.lalian.warehouse.summary;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.query.source.Source;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A summary with every kind of measure, and what its answers must be, worked out from its source's rows and versions. */
record SummaryModel(Api api, TableUnderTest facts, String space, String source, boolean hasVersions) {
    private static final String DATED = """
            "rows": {"fn": "count"}, "share": {"fn": "ratio", "of": "paid", "to": "amounts"},
            "paid": {"fn": "sum", "column": "amount", "filter": ["amount:gt:3"], "day": "paid"},
            "least": {"fn": "min", "column": "amount"}, "mean": {"fn": "avg", "column": "amount"},
            "amounts": {"fn": "distinct", "column": "amount"},
            "payers": {"fn": "distinct", "column": "created", "filter": ["amount:gt:3"], "day": "paid"}""";
    private static final String LIVE = """
            , "keys": {"fn": "live"}, "large": {"fn": "live", "filter": ["amount:gt:3"]}""";
    private static final List<String> MEASURES =
            List.of("rows", "paid", "least", "mean", "amounts", "payers", "share", "keys", "large");

    private record Row(String shop, BigDecimal amount, String created, String paid, String start, String end) {
        static Row of(String line) {
            String[] cells = Arrays.copyOf(line.split("\\|", -1), 6);
            return new Row(
                    cells[0],
                    cells[1].equals("null") ? null : new BigDecimal(cells[1]),
                    cells[2],
                    cells[3],
                    cells[4],
                    cells[5]);
        }

        boolean isLarge() {
            return amount != null && amount.compareTo(BigDecimal.valueOf(3)) > 0;
        }
    }

    /** Some days, with both ends. */
    private record Days(LocalDate first, LocalDate last) {
        boolean hold(String time) {
            return time.compareTo(first.toString()) >= 0
                    && time.compareTo(last.plusDays(1).toString()) < 0;
        }

        boolean overlap(Row version) {
            return !first.isAfter(last)
                    && version.start().compareTo(last.toString()) <= 0
                    && version.end().compareTo(first.toString()) >= 0;
        }

        Days upTo(LocalDate end) {
            return new Days(first, last.isAfter(end) ? end : last);
        }
    }

    private record State(List<Row> rows, List<Row> versions, LocalDate loaded) {
        State of(String shop) {
            Predicate<Row> own = row -> row.shop().equals(shop);
            return new State(
                    rows.stream().filter(own).toList(),
                    versions.stream().filter(own).toList(),
                    loaded);
        }

        List<String> shops() {
            return Stream.concat(rows.stream(), versions.stream())
                    .map(Row::shop)
                    .distinct()
                    .sorted()
                    .toList();
        }

        List<Row> created(Days days) {
            return rows.stream().filter(row -> days.hold(row.created())).toList();
        }

        List<Row> paid(Days days) {
            return rows.stream()
                    .filter(row -> row.isLarge() && days.hold(row.paid()))
                    .toList();
        }

        boolean hasData(Days days) {
            return !created(days).isEmpty()
                    || !paid(days).isEmpty()
                    || versions.stream().anyMatch(days.upTo(loaded)::overlap);
        }

        /** In the order of {@link #MEASURES}. */
        List<Object> figures(Days days, boolean knowsKeys) {
            List<BigDecimal> amounts = created(days).stream()
                    .map(Row::amount)
                    .filter(Objects::nonNull)
                    .toList();
            BigDecimal paid = sum(paid(days).stream().map(Row::amount).toList());
            int different = new TreeSet<>(amounts).size();
            LocalDate last = days.upTo(loaded).last();
            List<Row> live =
                    versions.stream().filter(new Days(last, last)::overlap).toList();
            return Arrays.asList(
                    created(days).size(),
                    paid,
                    amounts.stream()
                            .min(naturalOrder())
                            .map(BigDecimal::stripTrailingZeros)
                            .orElse(null),
                    divided(sum(amounts), amounts.size()),
                    different,
                    paid(days).stream().map(Row::created).distinct().count(),
                    divided(paid, different),
                    knowsKeys ? live.size() : null,
                    knowsKeys ? live.stream().filter(Row::isLarge).count() : null);
        }
    }

    void declare() {
        api.put(
                        "/summaries/" + source,
                        "{\"from\": \"%s\", \"day\": \"created\", \"groupBy\": [\"shop\"], \"measures\": {%s}}"
                                .formatted(source, DATED + (hasVersions ? LIVE : "")))
                .ok();
    }

    /** All daily rows, and between two days a coarser grain and the totals. Those are sometimes counted from the facts, as the past is. */
    void compare(Random random, LocalDate one, LocalDate other, String when) {
        State state = new State(
                read("/rows", "shop", "amount", "created", "paid"),
                hasVersions
                        ? read("/versions", "shop", "amount", "created", "paid", "start_date", "end_date")
                        : List.of(),
                api.get(facts.path() + "/loads").list("loads", "status", "date").stream()
                        .filter(load -> load.startsWith("active|"))
                        .map(load -> LocalDate.parse(load.substring("active|".length())))
                        .max(naturalOrder())
                        .orElse(Source.FIRST_DAY));
        Days some = one.isAfter(other) ? new Days(other, one) : new Days(one, other);
        Days all = new Days(one.minusMonths(1), one.plusMonths(1));
        String known = random.nextInt(4) == 0 ? "&knownAt=9000-01-01T00:00:00Z" : "";
        Grain grain = List.of(Grain.values()).get(random.nextInt(Grain.values().length));

        assertThat(lines("/rows", "day", "")).as("days of %s %s", space, when).isEqualTo(rows(state, all, Grain.DAY));
        String rolledUp = "/rows?from=%s&to=%s&grain=%s%s".formatted(some.first(), some.last(), grain.word(), known);
        assertThat(lines(rolledUp, "day", ""))
                .as("%s of %s %s", rolledUp, space, when)
                .isEqualTo(rows(state, some, grain));
        Days ever = new Days(all.first(), some.last());
        Answer totals = api.get("/summaries/" + source + "/totals?windows=3,all&asOf=" + some.last() + known);
        Map.of("_3d", new Days(some.last().minusDays(2), some.last()), "_all", ever)
                .forEach((suffix, window) -> assertThat(lines(totals, "shop", suffix))
                        .as("totals%s of %s up to %s %s %s", suffix, space, some.last(), known, when)
                        .isEqualTo(state.shops().stream()
                                .filter(shop -> state.of(shop).hasData(ever))
                                .map(shop -> line(shop, shop, state.of(shop).figures(window, true)))
                                .toList()));
    }

    private List<String> rows(State state, Days asked, Grain grain) {
        List<String> lines = new ArrayList<>();
        grain.startOf(asked.first())
                .datesUntil(asked.last().plusDays(1), grain.length())
                .forEach(start -> {
                    Days span = new Days(start.isBefore(asked.first()) ? asked.first() : start, grain.endOf(start))
                            .upTo(asked.last());
                    state.shops().stream()
                            .filter(shop -> state.of(shop).hasData(span))
                            .forEach(shop -> lines.add(line(
                                    start,
                                    shop,
                                    state.of(shop).figures(span, !span.first().isAfter(state.loaded())))));
                });
        return lines;
    }

    private List<String> lines(String call, String first, String suffix) {
        return lines(api.get("/summaries/" + source + call), first, suffix);
    }

    /** Which of two equal minima is shown is left open. A sum has exactly the places of its longest term. */
    private List<String> lines(Answer answer, String first, String suffix) {
        return answer.ok()
                .json()
                .required("rows")
                .valueStream()
                .map(row -> line(
                        text(row.required(first)),
                        text(row.required("shop")),
                        MEASURES.stream()
                                .limit(measures())
                                .map(name -> figure(name, row.required(name + suffix)))
                                .toList()))
                .toList();
    }

    private static Object figure(String name, JsonNode value) {
        return name.equals("least") && !value.isNull() ? new BigDecimal(text(value)).stripTrailingZeros() : text(value);
    }

    private static String text(JsonNode value) {
        return value.isString() ? value.stringValue() : value.toString();
    }

    private String line(Object first, String shop, List<Object> figures) {
        return first + "|" + shop
                + figures.stream()
                        .limit(measures())
                        .map(figure -> "|" + (figure instanceof BigDecimal number ? number.toPlainString() : figure))
                        .collect(joining());
    }

    private int measures() {
        return MEASURES.size() - (hasVersions ? 0 : 2);
    }

    private List<Row> read(String call, String... columns) {
        return api.get(space + source + call).rows(columns).stream()
                .map(Row::of)
                .toList();
    }

    private static BigDecimal sum(List<BigDecimal> terms) {
        return terms.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal divided(BigDecimal number, int by) {
        return by == 0
                ? null
                : number.divide(BigDecimal.valueOf(by), 18, RoundingMode.HALF_UP)
                        .stripTrailingZeros();
    }
}

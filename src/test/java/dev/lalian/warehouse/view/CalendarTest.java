package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.db.Sql;
import dev.lalian.query.source.Source;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import dev.lalian.table.calendar.CalendarColumn;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CalendarTest extends ServiceTest {
    private static final String TIMES = """
            {"key": ["id"], "timeZone": "Asia/Shanghai", "columns": [{"name": "id", "type": "integer"}, {"name": "date", "type": "date"},
             {"name": "local", "type": "timestamp"}, {"name": "instant", "type": "instant"}]}""";
    private static final String VIEW = """
            {"from": "TIMES", "joins": [{"table": "calendar", "on": {"day": "TIMES.date"}}], "columns": {"id": "TIMES.id", "year": "calendar.year"}}""";
    private static final String OWN = """
            {"key": ["day"], "columns": [{"name": "day", "type": "date"}, {"name": "year", "type": "integer"}]}""";

    private final String path = "/views/" + newTableName();
    private TableUnderTest times;

    @BeforeEach
    void loadTimes() {
        times = newTable(TIMES);
        times.delta(1, "id,date,local,instant", "1,2024-03-01,2024-12-31 23:59:59,2024-12-31T16:00:00Z", "2,,,")
                .ok();
    }

    @Test
    void itAgreesWithJavaInAnyYear() {
        List<LocalDate> days = Stream.of(
                        new Random(1)
                                .longs(200, Source.FIRST_DAY.toEpochDay(), Source.OPEN_END.toEpochDay())
                                .mapToObj(LocalDate::ofEpochDay),
                        LocalDate.of(2020, 12, 25).datesUntil(LocalDate.of(2021, 1, 6)),
                        Stream.of(
                                Source.FIRST_DAY,
                                Source.OPEN_END,
                                LocalDate.of(2024, 2, 29),
                                LocalDate.of(2024, 12, 30),
                                LocalDate.of(1582, 10, 10)))
                .flatMap(some -> some)
                .toList();
        times.delta(
                        2,
                        "id,date,local,instant",
                        String.join(
                                "\n",
                                IntStream.range(0, days.size())
                                        .mapToObj(id -> id + "," + days.get(id) + ",,")
                                        .toList()))
                .ok();
        List<String> columns = Stream.of(CalendarColumn.values())
                .map(CalendarColumn::columnName)
                .toList();
        define(VIEW.replace(
                        "\"year\": \"calendar.year\"",
                        Sql.list(columns, name -> "\"%1$s\": \"calendar.%1$s\"".formatted(name))))
                .ok();
        assertThat(api.get(path + "/rows").rows(columns.toArray(String[]::new)))
                .isEqualTo(days.stream().map(CalendarTest::row).toList());
    }

    private static String row(LocalDate day) {
        int quarter = day.get(IsoFields.QUARTER_OF_YEAR);
        int isoYear = day.get(IsoFields.WEEK_BASED_YEAR);
        int week = day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
        int weekday = day.getDayOfWeek().getValue();
        Stream<Object> values = Stream.of(
                day,
                Integer.valueOf(day.toString().replace("-", "")),
                day.getYear(),
                quarter,
                day.getMonthValue(),
                isoYear,
                week,
                weekday,
                weekday > 5,
                day.getDayOfMonth(),
                day.getDayOfYear(),
                "%04d-Q%d".formatted(day.getYear(), quarter),
                YearMonth.from(day),
                "%04d-W%02d".formatted(isoYear, week),
                day.with(DayOfWeek.MONDAY),
                day.withDayOfMonth(1),
                day.with(TemporalAdjusters.lastDayOfMonth()),
                day.with(IsoFields.DAY_OF_QUARTER, 1),
                day.withDayOfYear(1));
        return String.join("|", values.map(String::valueOf).toList());
    }

    @Test
    void aTimeHasTheDayOfItsTablesZone() {
        define(VIEW.replace("TIMES.date", "TIMES.local")).ok();
        assertThat(years()).containsExactly("2024", "null");
        define(VIEW.replace("TIMES.date", "TIMES.instant")).ok();
        assertThat(years()).containsExactly("2025", "null");
        define(VIEW.replace("\"on\"", "\"filter\": [\"is_weekend:eq:true\"], \"on\""))
                .ok();
        assertThat(years()).containsExactly("null", "null");
    }

    @Test
    void itNeedsNoRightAndShowsNoMaskedDay() {
        Api limited = anonymous.as(api.post(
                        "/tokens",
                        "{\"name\": \"%1$s\", \"role\": \"admin\", \"tables\": [\"%1$s\"]}".formatted(times.name()))
                .ok()
                .fields("token"));
        limited.put(path, VIEW.replace("TIMES", times.name())).ok();
        assertThat(limited.get(path + "/rows").rows("year")).containsExactly("2024", "null");
        times.define(TIMES.replace("\"type\": \"date\"", "\"type\": \"date\", \"mask\": \"partial\""))
                .ok();
        assertThat(limited.get(path + "/rows").rows("year")).containsOnly("null");
        assertThat(years()).containsExactly("2024", "null");
    }

    @Test
    void itIsOnlyJoined() {
        for (String call : List.of("", "/rows")) {
            assertThat(api.get("/tables/calendar" + call).refused(NOT_FOUND).detail())
                    .contains("built in", "iso_week");
        }
        assertThat(define(VIEW.replace("TIMES", "calendar"))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("join the calendar");
        assertThat(define(VIEW.replace("TIMES.date", "TIMES.id"))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .startsWith("Field joins[0].on.day:");
        assertThat(define(VIEW.replace("\"on\"", "\"at\": \"TIMES.date\", \"on\""))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .startsWith("Field joins[0].at:");
    }

    @Test
    void aTableOfItsNameComesFirstAndChangesNoView() {
        define(VIEW).ok();
        TableUnderTest own = new TableUnderTest(api, "calendar");
        api.put(own.path() + "?dryRun=true", OWN).ok();
        assertThat(api.get(path).fields("joins/0/table")).isEqualTo("calendar");
        own.define(OWN).ok();
        try {
            own.delta(1, "day,year", "2024-03-01,113").ok();
            assertThat(api.get(path).fields("joins/0/table")).isEqualTo("lalian.calendar");
            assertThat(years()).containsExactly("2024", "null");
            define(VIEW).ok();
            own.define(OWN.replace("]}", ", {\"name\": \"more\", \"type\": \"text\"}]}"))
                    .ok();
            api.delete(own.path() + "?confirm=calendar").refused(DEFINITION_CONFLICT);
        } finally {
            own.renameTo(newTableName()).ok();
        }
        assertThat(years()).containsExactly("113", "null");
    }

    @Test
    void aJoinedTableMayBeRenamedToItsName() {
        TableUnderTest own = newTable(OWN);
        own.delta(1, "day,year", "2024-03-01,113").ok();
        define(VIEW.replace("}}],", "}}, {\"table\": \"OWN\", \"on\": {\"day\": \"calendar.day\"}}],")
                        .replace("\"year\":", "\"era\": \"OWN.year\", \"year\":")
                        .replace("OWN", own.name()))
                .ok();
        own.renameTo("calendar").ok();
        try {
            assertThat(api.get(path + "/rows?key=1").rows("year", "era")).containsExactly("2024|113");
        } finally {
            new TableUnderTest(api, "calendar").renameTo(own.name()).ok();
        }
        assertThat(api.get(path + "/rows?key=1").rows("year", "era")).containsExactly("2024|113");
    }

    @Test
    void aViewMayHaveItsNameToo() {
        define(VIEW).ok();
        String own = VIEW.replace("TIMES", times.name());
        assertThat(api.put("/views/calendar", own).refused(INVALID_DEFINITION).detail())
                .contains("lalian.calendar");
        api.put("/views/calendar", own.replace("\"calendar\"", "\"lalian.calendar\""))
                .ok();
        try {
            assertThat(years()).containsExactly("2024", "null");
        } finally {
            api.delete("/views/calendar").ok();
        }
    }

    private Answer define(String view) {
        return api.put(path, view.replace("TIMES", times.name()));
    }

    private List<String> years() {
        return api.get(path + "/rows").rows("year");
    }
}

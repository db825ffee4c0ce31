package dev.lalian.table.calendar;

import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.common.Refusal;
import dev.lalian.db.Sql;
import java.util.List;

/** The names by which a view joins the {@link CalendarColumn}s. */
public final class BuiltInCalendar {
    /** It stands for the calendar unless a table or a view has it. */
    public static final String NAME = "calendar";

    /** No table or view can have it. */
    public static final String FULL_NAME = "lalian.calendar";

    private BuiltInCalendar() {}

    public static boolean answersTo(String name) {
        return name.equals(NAME) || name.equals(FULL_NAME);
    }

    /** For one who has asked for it as for a table. */
    public static Refusal notStored() {
        return NOT_FOUND.refusal(
                "The calendar is built in, and has no stored rows. Join it in a view, on its key day. Its columns are %s.",
                Sql.list(List.of(CalendarColumn.values()), CalendarColumn::columnName));
    }
}

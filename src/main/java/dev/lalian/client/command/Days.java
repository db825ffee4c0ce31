package dev.lalian.client.command;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.TypeConversionException;

/** Reads a day as schedulers write it. */
public final class Days {
    private Days() {}

    public static LocalDate parse(String text) {
        try {
            return switch (text) {
                case "today" -> LocalDate.now(ZoneId.systemDefault());
                case "yesterday" -> LocalDate.now(ZoneId.systemDefault()).minusDays(1);
                default ->
                    LocalDate.parse(
                            text,
                            text.matches("\\d{8}")
                                    ? DateTimeFormatter.BASIC_ISO_DATE
                                    : DateTimeFormatter.ISO_LOCAL_DATE);
            };
        } catch (DateTimeParseException noDay) {
            throw new TypeConversionException(
                    "\"" + text + "\" is no day. Write 2020-09-02, 20200902, yesterday or today.");
        }
    }
}

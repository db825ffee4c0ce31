package dev.lalian.load.quote;

import dev.lalian.access.Caller;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Fault;
import dev.lalian.common.Refusal;
import dev.lalian.ledger.DryRunFindings;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadOutcome;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.RejectLog;
import dev.lalian.table.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Withholds whatever quotes an extract of a table with masks from a caller that is not unmasked. It goes by the table and not by
 * the column, because a file whose fields are out of line has a masked value in any cell, or as a field's name.
 */
public final class ExtractQuotes {
    private static final String GAP = "…";

    /** Refusals with these codes are about the call, the ledger or the service, or mind the masks themselves. Any other may quote a file. */
    private static final Set<ErrorCode> QUOTING_NO_FILE = EnumSet.of(
            ErrorCode.INVALID_REQUEST,
            ErrorCode.UNAUTHENTICATED,
            ErrorCode.FORBIDDEN,
            ErrorCode.NOT_FOUND,
            ErrorCode.LOAD_EXISTS,
            ErrorCode.LOAD_GAP,
            ErrorCode.LOAD_CANCELLED,
            ErrorCode.TOO_MANY_DELETES,
            ErrorCode.CHECK_FAILED,
            ErrorCode.EXTRACT_EXPIRED,
            ErrorCode.TABLE_CHANGED,
            ErrorCode.CURSOR_MOVED,
            ErrorCode.INTERNAL,
            ErrorCode.BUSY,
            ErrorCode.DATABASE_UNAVAILABLE);

    private ExtractQuotes() {}

    public static boolean areWithheld(Caller caller, Table table) {
        return !caller.unmasked() && table.schema().hasMasks();
    }

    /** For a call that is nothing but quotes. */
    public static void requireShown(Caller caller, Table table) {
        if (table.schema().hasMasks()) {
            caller.requireUnmasked(table.name());
        }
    }

    /** A load of the ledger. Its digest goes too, since guesses at a small extract could be tested against it. */
    public static Load inLedger(Caller caller, Table table, Load load) {
        if (!areWithheld(caller, table)) {
            return load;
        }
        LoadOutcome outcome = load.outcome();
        Receipt.Cause cause = outcome.refusal();
        if (cause != null && mayQuote(cause.asRefusal())) {
            outcome = LoadOutcome.refused(placesOnly(cause.asRefusal(), List.of(table)), outcome.millis());
        }
        List<String> listed =
                Objects.requireNonNullElse(table.schema().definition().ignoreFields(), List.of());
        List<String> ignored = outcome.ignoredFields().stream()
                .map(field -> listed.contains(field) ? field : GAP)
                .distinct()
                .toList();
        return load.withOutcome(outcome.withIgnoredFields(ignored)).withoutDigest();
    }

    /** Runs work that reads the stored extracts of these tables, and may be refused for what they hold. */
    public static <T> T whileReading(Caller caller, List<Table> tables, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            boolean withheld = mayQuote(refusal) && tables.stream().anyMatch(table -> areWithheld(caller, table));
            throw withheld ? placesOnly(refusal, tables) : refusal;
        }
    }

    /** The sender has its own file, so it is told what is wrong and where. Only the values are left out, which its log would keep. */
    public static Refusal toSender(Caller caller, Table table, Refusal refusal) {
        if (!areWithheld(caller, table) || !mayQuote(refusal)) {
            return refusal;
        }
        if (refusal.preface().isPresent()) {
            return placesOnly(refusal, List.of(table));
        }
        String detail = String.valueOf(refusal.getMessage());
        return new Refusal(
                refusal.code(),
                refusal.faults().isEmpty()
                        ? detail
                        : without(refusal.faults().get(0).value(), detail),
                refusal.faults().stream()
                        .map(fault -> new Fault(
                                fault.file(),
                                fault.line(),
                                fault.column(),
                                null,
                                without(fault.value(), fault.reason())))
                        .toList());
    }

    /** The same for the rejects that a dry run finds. */
    public static Receipt toSender(Caller caller, Table table, Receipt receipt) {
        DryRunFindings found = receipt.findings();
        if (found == null || !areWithheld(caller, table)) {
            return receipt;
        }
        List<RejectLog.Entry> rejects = found.rejects().stream()
                .map(entry -> new RejectLog.Entry(
                        entry.number(),
                        entry.file(),
                        entry.line(),
                        entry.column(),
                        null,
                        without(entry.value(), entry.reason()),
                        null))
                .toList();
        return receipt.withFindings(new DryRunFindings(found.replaces(), rejects, found.erasedRows()));
    }

    private static boolean mayQuote(Refusal refusal) {
        return !QUOTING_NO_FILE.contains(refusal.code()) || !refusal.faults().isEmpty();
    }

    private static String without(@Nullable String value, String text) {
        return value == null ? text : text.replace('"' + value + '"', '"' + GAP + '"');
    }

    /** A reason can spell a value in other ways than the file does, so none is kept. */
    private static Refusal placesOnly(Refusal refusal, List<Table> tables) {
        return new Refusal(
                refusal.code(),
                refusal.preface().map(preface -> preface + " ").orElse("")
                        + "The details would quote an extract of a table with masks, so only an unmasked token gets them. A dry run of the file tells its sender what is wrong.",
                refusal.faults().stream().map(fault -> placeOf(fault, tables)).toList());
    }

    private static Fault placeOf(Fault fault, List<Table> tables) {
        String file = fault.file();
        String column = fault.column();
        boolean defined = column != null
                && tables.stream()
                        .anyMatch(table -> table.schema().column(column).isPresent());
        // A directory in a file's name may supply a value.
        return new Fault(
                file == null ? null : file.replaceFirst("(?s)^.*[/\\\\]", ""),
                fault.line(),
                defined ? column : null,
                null,
                "What is wrong here is not shown, since the table has masks.");
    }
}

package dev.lalian.client.load;

import static java.util.stream.Collectors.groupingBy;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.load.files.LoadFiles;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has the service hold the days of a backfill, and sends only those that its ledger lacks. A day that the ledger does not vouch for is sent,
 * and then the service still knows a retry.
 */
final class DayHolder {
    /** A smaller day is checked in less time than it takes to accept it and to ask for its result. */
    private static final long LONG_LOAD_BYTES = 8 << 20;

    private final Invocation invocation;
    private final LoadTarget target;
    private final LoadFlags flags;
    private final LoadSender sender;
    private final int definitionVersion;
    private final ApiCall ledger;
    private final Map<LocalDate, List<LoadReceipt>> earlier;

    DayHolder(Invocation invocation, LoadTarget target, int definitionVersion, LocalDate first, LocalDate last)
            throws IOException {
        this.invocation = invocation;
        this.target = target;
        this.flags = target.flags();
        this.sender = new LoadSender(invocation);
        this.definitionVersion = definitionVersion;
        this.ledger = ApiCall.get("tables", target.table(), "loads")
                .with("from", first)
                .with("to", last);
        this.earlier = invocation.api().listAll(ledger, "loads").stream()
                .map(LoadReceipt::new)
                .filter(load -> load.batch() == flags.batch() && (load.isActive() || load.isHeld() || load.isRunning()))
                .collect(groupingBy(LoadReceipt::date));
    }

    BackfillDay hold(LocalDate date, LoadFiles files) throws IOException {
        ApiCall load = target.loadOf(date).with("batch", flags.batch).with("partition", flags.partition);
        String digest = files.digest(load.target() + " " + target.reading().contentType());
        // Only where there is a load to replace, so that a run which stopped for want of --replace keeps the days
        // before.
        boolean replaces = flags.replace
                && ofDate(date)
                        .anyMatch(
                                other -> other.isActive() || (other.isRunning() && !SourceDigest.isOfBackfill(other)));
        SourceDigest sent = SourceDigest.of(digest, flags, replaces, flags.hold);
        List<String> asGood = List.of(
                sent.text(), SourceDigest.of(digest, flags, replaces, true).text());
        Optional<LoadReceipt> known = ofDate(date)
                .filter(other -> !replaces || other.definitionVersion() == definitionVersion)
                .filter(other -> other.isActive()
                        ? sent.hasSameFilesAs(other)
                        : asGood.contains(other.sourceDigest()) && (replaces || !isTaken(other)))
                .max(Comparator.comparing(LoadReceipt::isActive));
        if (known.isPresent()) {
            return new BackfillDay(sender.await(known.get()), false);
        }
        ApiCall call = load.withFlag("hold", true)
                .withFlag("backfill", true)
                .withFlag("replace", replaces)
                .withFlag("dryRun", flags.dryRun)
                .with("maxNullPercent", flags.maxNullPercent)
                .with("maxDeletePercent", flags.hold ? flags.maxDeletePercent : null)
                .withFlag("allowGap", flags.hold && flags.allowGap)
                .with("sourceDigest", sent.text())
                .sending(target.bodyOf(files));
        LoadReceipt receipt = files.bytes() < LONG_LOAD_BYTES
                ? new LoadReceipt(invocation.api().send(call).json())
                : sender.await(sender.submit(call));
        return new BackfillDay(receipt.isDryRun() && receipt.isRepeated() ? read(receipt.id()) : receipt, true);
    }

    /** The other loads that are now held in the places of these. */
    List<LoadReceipt> rivalsOf(List<LoadReceipt> chosen) throws IOException {
        Map<LocalDate, LoadReceipt> byDate = chosen.stream().collect(Collectors.toMap(LoadReceipt::date, load -> load));
        return invocation.api().listAll(ledger.with("status", "held"), "loads").stream()
                .map(LoadReceipt::new)
                .filter(other -> {
                    LoadReceipt own = byDate.get(other.date());
                    return own != null && own.hasPlaceOf(other) && (own.isDryRun() || own.id() != other.id());
                })
                .toList();
    }

    LoadReceipt read(long id) throws IOException {
        return new LoadReceipt(invocation
                .api()
                .send(ApiCall.get("tables", target.table(), "loads", id))
                .json());
    }

    private boolean isTaken(LoadReceipt held) {
        return ofDate(held.date()).anyMatch(other -> other.isActive() && other.hasPlaceOf(held));
    }

    private Stream<LoadReceipt> ofDate(LocalDate date) {
        return earlier.getOrDefault(date, List.of()).stream();
    }
}

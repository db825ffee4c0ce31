package dev.lalian.admin.upload;

import static java.util.stream.Collectors.toSet;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.admin.change.ChangeSample;
import dev.lalian.admin.change.InlineRefusal;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.FieldNames;
import dev.lalian.common.Refusal;
import dev.lalian.definition.TableDescriptions;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.Upload;
import dev.lalian.extract.upload.Uploads;
import dev.lalian.history.Slot;
import dev.lalian.ledger.LoadOptions;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.UsualReadings;
import dev.lalian.load.Loader;
import dev.lalian.load.Receipts;
import dev.lalian.load.partition.PartitionParameter;
import dev.lalian.suggest.Validity;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The page's script sends the files twice: for a dry run, and then with the revision and the digest that it saw. */
@Controller
@RequestMapping("/admin/tables/{table}/upload")
class UploadPages {

    private static final Duration POLL = Duration.ofMillis(500);

    private final Tables tables;
    private final TableDescriptions descriptions;
    private final UploadStarts starts;
    private final UploadOutcomes outcomes;
    private final UsualReadings readings;
    private final Loader loader;
    private final Receipts receipts;
    private final Uploads uploads;

    UploadPages(
            Tables tables,
            TableDescriptions descriptions,
            UploadStarts starts,
            UploadOutcomes outcomes,
            UsualReadings readings,
            Loader loader,
            Receipts receipts,
            Uploads uploads) {
        this.tables = tables;
        this.descriptions = descriptions;
        this.starts = starts;
        this.outcomes = outcomes;
        this.readings = readings;
        this.loader = loader;
        this.receipts = receipts;
        this.uploads = uploads;
    }

    @GetMapping
    ModelAndView form(
            Caller caller, @PathVariable String table, @RequestParam(required = false) @Nullable Long replace) {
        Table found = find(caller, table);
        return new ModelAndView("admin/upload/upload")
                .addObject("description", descriptions.describe(caller, found))
                .addObject("start", replace == null ? starts.next(found) : starts.replacing(found, replace))
                .addObject("sampledKeys", ChangeSample.KEYS);
    }

    @GetMapping("/holder")
    ModelAndView holder(
            Caller caller,
            @PathVariable String table,
            @RequestParam LocalDate date,
            @RequestParam(defaultValue = "0") long batch,
            HttpServletRequest request) {
        Table found = find(caller, table);
        // Bound as a list, one value would be split at its commas.
        List<String> partition = Stream.ofNullable(request.getParameterValues("partition"))
                .flatMap(Stream::of)
                .toList();
        Slot slot = new Slot(date, batch, PartitionParameter.read(found, partition));
        return new ModelAndView("admin/upload/holder")
                .addObject("holder", starts.holderOf(found, slot).orElse(null));
    }

    @PostMapping
    ModelAndView load(
            Caller caller,
            @PathVariable String table,
            LoadOptions options,
            ReadingOptions reading,
            @RequestParam(required = false) @Nullable String charset,
            @RequestParam(required = false) @Nullable String sha256,
            HttpServletRequest request)
            throws IOException {
        Table found = find(caller, table);
        InputStream body = request.getInputStream();
        Supplier<Upload> upload =
                () -> asTried(uploads.receive(body, FormBodies.contentType(request, charset), null), sha256);
        return outcome(
                        caller,
                        found,
                        () -> loader.accept(
                                caller, table, options, readings.of(found).complete(reading), upload))
                .addObject("holds", Boolean.TRUE.equals(options.hold()));
    }

    @GetMapping("/{id}")
    ModelAndView progress(Caller caller, @PathVariable String table, @PathVariable long id) {
        return outcome(caller, find(caller, table), () -> receipts.result(caller, table, id, POLL))
                .addObject("holds", false);
    }

    private Table find(Caller caller, String table) {
        caller.require(Role.LOADER, table);
        return tables.get(table);
    }

    /** Some browsers read a file anew each time that they send it. */
    private static Upload asTried(Upload upload, @Nullable String sha256) {
        if (sha256 != null && !sha256.equals(upload.sha256())) {
            upload.close();
            throw ErrorCode.INVALID_EXTRACT.refusal(
                    "The file has changed since its dry run, so nothing was loaded. Try it again.");
        }
        return upload;
    }

    private ModelAndView outcome(Caller caller, Table table, Supplier<Receipt> load) {
        try {
            Receipt receipt = load.get();
            return new ModelAndView("admin/upload/upload-outcome")
                    .addObject("outcome", outcomes.of(caller, receipt))
                    .addObject("addable", addable(table, receipt))
                    .addObject(
                            "validity",
                            Validity.amongUnread(receipt.ignoredFields()).orElse(null))
                    .addObject("events", table.schema().eventTimeColumn().isPresent());
        } catch (Refusal refusal) {
            return InlineRefusal.alone(refusal);
        }
    }

    /** The ignored fields that could become columns: not those of retired ones, nor those whose names an erasure has blanked. */
    private static Set<String> addable(Table table, Receipt load) {
        Set<String> known = table.schema().columns().stream()
                .map(column -> FieldNames.fold(column.source()))
                .collect(toSet());
        return load.ignoredFields().stream()
                .filter(field -> !known.contains(FieldNames.fold(field)) && !field.endsWith("…"))
                .collect(toSet());
    }
}

package dev.lalian.load;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.CHECK_FAILED;
import static dev.lalian.common.ErrorCode.CURSOR_MOVED;
import static dev.lalian.common.ErrorCode.DUPLICATE_KEY;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.LOAD_CANCELLED;
import static dev.lalian.common.ErrorCode.LOAD_EXISTS;
import static dev.lalian.common.ErrorCode.LOAD_GAP;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static dev.lalian.common.ErrorCode.TABLE_CHANGED;
import static dev.lalian.common.ErrorCode.TOO_MANY_DELETES;
import static dev.lalian.common.ErrorCode.UNSUPPORTED_FORMAT;

import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.common.capacity.TokenHolder;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.Upload;
import dev.lalian.extract.upload.Uploads;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.LoadOptions;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.table.row.LoadMode;
import dev.lalian.web.ExtractDownload;
import dev.lalian.web.ListPage;
import dev.lalian.web.binding.RefusedParameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Loads", description = "Extracts in, and the ledger of what became of them.")
@RestController
@RequestMapping("/api/v1/tables/{table}/loads")
class LoadController {
    private static final String RUNNING =
            "The load is stored and running. `Location` is its receipt; add `/result` to wait for it.";
    private static final int LONGEST_WAIT = 300;

    private final Loader loader;
    private final Receipts receipts;
    private final Uploads uploads;

    @Schema(description = "A page of a table's loads.")
    record LoadPage(
            List<Receipt> loads,
            @Schema(description = ListPage.NEXT) @Nullable String next) {}

    LoadController(Loader loader, Receipts receipts, Uploads uploads) {
        this.loader = loader;
        this.receipts = receipts;
        this.uploads = uploads;
    }

    @Operation(
            summary = "Load an extract",
            description =
                    "Merges the body into the table as one transaction, at the place that its date and batch give it. "
                            + "Sending the same extract again is safe: it answers the first receipt. It needs the role loader.",
            requestBody =
                    @RequestBody(
                            description = "The extract. `Content-Type` may name a charset.",
                            required = true,
                            content =
                                    @Content(
                                            mediaType = "text/csv",
                                            schema = @Schema(type = "string"),
                                            examples = @ExampleObject("shop_id,shop_name\n100052,Vivo旗舰店\n"))))
    @Refuses({
        NOT_FOUND,
        LOAD_EXISTS,
        LOAD_GAP,
        TOO_MANY_DELETES,
        CHECK_FAILED,
        EXTRACT_EXPIRED,
        TABLE_CHANGED,
        CURSOR_MOVED,
        LIMIT_EXCEEDED,
        UNSUPPORTED_FORMAT,
        INVALID_EXTRACT,
        DUPLICATE_KEY,
        BUSY
    })
    @ApiResponse(responseCode = "200", description = "The load has been applied or, with `hold`, stored.")
    @ApiResponse(responseCode = "202", description = RUNNING)
    @PostMapping(produces = MediaType.APPLICATION_JSON_VALUE)
    ResponseEntity<Receipt> load(
            Caller caller,
            @PathVariable String table,
            @ParameterObject LoadOptions options,
            @ParameterObject ReadingOptions reading,
            @Parameter(
                            description =
                                    "With `respond-async`, the call answers 202 as soon as the extract is stored.",
                            example = "respond-async")
                    @RequestHeader(name = "Prefer", defaultValue = "")
                    String prefer,
            HttpServletRequest request)
            throws IOException {
        InputStream body = request.getInputStream();
        Supplier<Upload> upload =
                () -> uploads.receive(body, request.getContentType(), request.getHeader(HttpHeaders.CONTENT_ENCODING));
        return answer(
                prefer.toLowerCase(Locale.ROOT).contains("respond-async")
                        ? loader.accept(caller, table, options, reading, upload)
                        : loader.load(caller, table, options, reading, upload));
    }

    @Operation(
            summary = "Wait for a load",
            description = "Answers as the plain call would have, with its refusal too, or 202 while the load runs.")
    @ApiResponse(responseCode = "200", description = "The load has ended.")
    @ApiResponse(responseCode = "202", description = RUNNING)
    @Refuses({
        NOT_FOUND,
        LOAD_EXISTS,
        LOAD_GAP,
        TOO_MANY_DELETES,
        CHECK_FAILED,
        EXTRACT_EXPIRED,
        TABLE_CHANGED,
        CURSOR_MOVED,
        LIMIT_EXCEEDED,
        INVALID_EXTRACT,
        DUPLICATE_KEY,
        LOAD_CANCELLED
    })
    @GetMapping(path = "/{id}/result", produces = MediaType.APPLICATION_JSON_VALUE)
    ResponseEntity<Receipt> awaitLoad(
            Caller caller,
            @PathVariable String table,
            @PathVariable long id,
            @Parameter(description = "Seconds to wait for the load's end, up to 300.") @RequestParam(defaultValue = "0")
                    int wait) {
        if (wait < 0 || wait > LONGEST_WAIT) {
            throw INVALID_REQUEST.refusal(
                    "The parameter wait is %d. Give from 0 to %d seconds, and call again after a 202.",
                    wait, LONGEST_WAIT);
        }
        return answer(receipts.result(caller, table, id, Duration.ofSeconds(wait)));
    }

    @Operation(summary = "List a table's loads", description = "Newest first, refused ones too.")
    @Refuses(NOT_FOUND)
    @GetMapping
    LoadPage listLoads(
            Caller caller,
            @PathVariable String table,
            @ParameterObject LoadFilter filter,
            @Parameter(description = ListPage.LIMIT) @RequestParam(defaultValue = "1000") int limit) {
        ListPage<Receipt> page =
                ListPage.of(limit, most -> receipts.newestFirst(caller, table, filter, most), Receipt::id);
        return new LoadPage(page.entries(), page.next());
    }

    @Operation(
            summary = "Read a load's receipt",
            description = "Its status is as of now; its counts stay as they were at arrival.")
    @Refuses(NOT_FOUND)
    @GetMapping("/{id}")
    Receipt readReceipt(Caller caller, @PathVariable String table, @PathVariable long id) {
        return receipts.get(caller, table, id);
    }

    @Operation(
            summary = "Download a load's extract",
            description =
                    "Byte for byte as it was sent, after decompression. It needs the role admin, and an unmasked token if the table has masks.",
            responses =
                    @ApiResponse(
                            responseCode = "200",
                            description = "The extract, in the type that it was sent as.",
                            content =
                                    @Content(mediaType = "*/*", schema = @Schema(type = "string", format = "binary"))))
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED})
    @GetMapping("/{id}/extract")
    void downloadExtract(Caller caller, @PathVariable String table, @PathVariable long id, HttpServletResponse response)
            throws IOException {
        ExtractDownload.sendAsBody(receipts.extract(caller, table, id), table, id, response);
    }

    /** Gives a receipt to a load that is refused for a parameter. Without a date and a mode it cannot be in the ledger. */
    @EventListener
    void enterRefused(RefusedParameters call) {
        boolean isLoad = call.handler().getBeanType() == LoadController.class
                && call.request().getMethod().equals("POST");
        Optional<LocalDate> date = call.parameter("date", LocalDate.class);
        Optional<LoadMode> mode = call.parameter("mode", LoadMode.class);
        if (isLoad
                && date.isPresent()
                && mode.isPresent()
                && !call.parameter("dryRun", Boolean.class).orElse(false)) {
            Caller caller = (Caller) TokenHolder.current().orElseThrow();
            LoadOptions options = LoadOptions.of(
                    date.get(), mode.get(), call.parameter("batch", Long.class).orElse(0L));
            loader.refused(caller, call.pathVariable("table"), options, call.refusal());
        }
    }

    private static ResponseEntity<Receipt> answer(Receipt receipt) {
        return receipt.status() == LoadStatus.RUNNING
                ? ResponseEntity.accepted()
                        .location(URI.create("/api/v1/tables/" + receipt.table() + "/loads/" + receipt.id()))
                        .body(receipt)
                : ResponseEntity.ok(receipt);
    }
}

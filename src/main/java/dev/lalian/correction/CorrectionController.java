package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.CHECK_FAILED;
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
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.commit.CommitIntent;
import dev.lalian.common.Refuses;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.web.ListPage;
import dev.lalian.web.binding.QueryParameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(
        name = "Corrections",
        description =
                "Taking loads out of a table and putting them back. All but activating a held load needs the role admin.")
@RestController
@RequestMapping(path = "/api/v1", produces = MediaType.APPLICATION_JSON_VALUE)
class CorrectionController {
    private static final String ALLOW_GAP = "Puts a delta back although days before it are still rolled back.";

    private static final Pattern TABLE_AND_REVISION = Pattern.compile("([^:]+):([0-9]{1,18})");

    private final Rollbacks rollbacks;
    private final Corrections corrections;
    private final JointCorrections joint;
    private final Rebuilder rebuilder;

    @Schema(description = "A page of rollbacks.")
    record RollbackPage(
            List<Rollback> rollbacks,
            @Schema(description = ListPage.NEXT) @Nullable String next) {}

    record Options(
            @Parameter(description = CorrectionIntent.REASON) @Nullable
            String reason,

            @Parameter(description = CorrectionIntent.DRY_RUN) @Nullable
            Boolean dryRun,

            @Parameter(description = CommitIntent.SAMPLE) @Nullable
            Integer sample) {
        CorrectionIntent intent() {
            return new CorrectionIntent(reason, Boolean.TRUE.equals(dryRun), Map.of(), sample);
        }
    }

    record Expected(
            @Parameter(
                    description =
                            "The `revision` of a dry run. If the table has changed since, the answer is TABLE_CHANGED.")
            @Nullable
            Long revision,

            @Parameter(
                    description =
                            "The status that the load must still have, or the answer is TABLE_CHANGED. A running or held load can lose it while the revision stays.")
            @Nullable
            LoadStatus status) {
        CorrectionIntent addedTo(CorrectionIntent intent, String table, long load) {
            return intent.expecting(
                    revision == null ? Map.of() : Map.of(table, revision),
                    new PreviewedLoads(status == null ? Map.of() : Map.of(load, status), null));
        }
    }

    CorrectionController(Rollbacks rollbacks, Corrections corrections, JointCorrections joint, Rebuilder rebuilder) {
        this.rollbacks = rollbacks;
        this.corrections = corrections;
        this.joint = joint;
        this.rebuilder = rebuilder;
    }

    @Operation(
            summary = "Activate and withdraw several loads as one change",
            description =
                    "Across any tables, all or nothing, with one commit for each table. Held loads meet the guards and the checks now. One that has failed a check needs an admin, and another reason than that of the call in which it failed. A second call changes nothing.")
    @Refuses({
        NOT_FOUND,
        LOAD_EXISTS,
        LOAD_GAP,
        LOAD_CANCELLED,
        TOO_MANY_DELETES,
        CHECK_FAILED,
        EXTRACT_EXPIRED,
        TABLE_CHANGED,
        LIMIT_EXCEEDED,
        INVALID_EXTRACT,
        DUPLICATE_KEY
    })
    @PostMapping("/corrections")
    JointCorrection correctTogether(Caller caller, @RequestBody JointCorrection.CorrectionRequest request) {
        return joint.correct(
                caller, ids("activate", request.activate()), ids("withdraw", request.withdraw()), request.intent());
    }

    @Operation(
            summary = "Roll tables back to a day",
            description =
                    "Withdraws every load dated after the day, from all the tables or none. The extracts stay, so it can be undone.")
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED, TABLE_CHANGED})
    @PostMapping("/rollbacks")
    Rollback rollBack(Caller caller, @RequestBody Rollback.Request request) {
        return rollbacks.rollBack(caller, request.tables(), request.to(), request.intent());
    }

    @Operation(
            summary = "List rollbacks",
            description = "Newest first. A token that is limited to some tables sees those that touched no others.")
    @GetMapping("/rollbacks")
    RollbackPage listRollbacks(
            Caller caller,
            @Parameter(description = ListPage.BEFORE) @RequestParam(required = false) @Nullable Long before,
            @Parameter(description = ListPage.LIMIT) @RequestParam(defaultValue = "1000") int limit) {
        ListPage<Rollback> page = ListPage.of(
                limit,
                most -> rollbacks.newestFirst(caller, requireNonNullElse(before, Long.MAX_VALUE), most),
                Rollback::id);
        return new RollbackPage(page.entries(), page.next());
    }

    @Operation(summary = "Read a rollback", description = "What it withdrew, and whether it has been undone.")
    @Refuses(NOT_FOUND)
    @GetMapping("/rollbacks/{id}")
    Rollback readRollback(Caller caller, @PathVariable long id) {
        return rollbacks.get(caller, id);
    }

    @Operation(
            summary = "Undo a rollback",
            description =
                    "Puts back the loads that it withdrew, unless one's date and batch has been loaded again. A second call changes nothing.")
    @Refuses({NOT_FOUND, LOAD_EXISTS, LOAD_GAP, EXTRACT_EXPIRED, TABLE_CHANGED})
    @PostMapping("/rollbacks/{id}/undo")
    Rollback undoRollback(
            Caller caller,
            @PathVariable long id,
            @ParameterObject Options options,
            @Parameter(description = ALLOW_GAP) @RequestParam(defaultValue = "false") boolean allowGap,
            @Parameter(
                            description =
                                    "A table and the `revision` of a dry run, as `shops:12`, once for each table. One that has changed since answers TABLE_CHANGED.")
                    @RequestParam(required = false)
                    @Nullable
                    List<String> revisions) {
        return rollbacks.undo(
                caller,
                id,
                options.intent()
                        .allowingGap(allowGap)
                        .expecting(byTable(requireNonNullElse(revisions, List.of())), PreviewedLoads.NONE));
    }

    @Operation(
            summary = "Withdraw a load",
            description =
                    "The table becomes what its other loads make it. A load that waits or runs is cancelled, and a held one discarded. A second call changes nothing.")
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED, TABLE_CHANGED})
    @PostMapping("/tables/{table}/loads/{id}/withdraw")
    Corrections.Correction withdrawLoad(
            Caller caller,
            @PathVariable String table,
            @PathVariable long id,
            @ParameterObject Options options,
            @ParameterObject Expected expected) {
        return corrections.withdraw(caller, table, id, expected.addedTo(options.intent(), table, id));
    }

    @Operation(
            summary = "Restore a load",
            description =
                    "Puts a withdrawn or replaced load back, in place of whichever holds its date and batch. A second call changes nothing.")
    @Refuses({NOT_FOUND, LOAD_EXISTS, LOAD_GAP, LOAD_CANCELLED, EXTRACT_EXPIRED, CHECK_FAILED, TABLE_CHANGED})
    @PostMapping("/tables/{table}/loads/{id}/restore")
    Corrections.Correction restoreLoad(
            Caller caller,
            @PathVariable String table,
            @PathVariable long id,
            @ParameterObject Options options,
            @Parameter(description = ALLOW_GAP) @RequestParam(defaultValue = "false") boolean allowGap,
            @ParameterObject Expected expected) {
        return corrections.restore(
                caller, table, id, expected.addedTo(options.intent().allowingGap(allowGap), table, id));
    }

    @Operation(
            summary = "Check a table",
            description =
                    "No versions overlap, end before they start, or touch with equal values, and the catalog's counts are right. Writers wait meanwhile.")
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED})
    @PostMapping("/tables/{table}/verify")
    Rebuilder.Verdict verifyTable(
            Caller caller,
            @PathVariable String table,
            @Parameter(description = "Also builds the table anew from its stored extracts, and compares the two.")
                    @RequestParam(defaultValue = "false")
                    boolean deep) {
        return rebuilder.verify(caller, table, deep);
    }

    private static List<Long> ids(String field, @Nullable List<@Nullable Long> written) {
        List<Long> ids = new ArrayList<>();
        for (Long id : written == null ? new ArrayList<@Nullable Long>() : written) {
            if (id == null) {
                throw INVALID_REQUEST.refusal(
                        "The field %s has a null, which is the id of a dry run. Give the ids of stored loads.", field);
            }
            ids.add(id);
        }
        return ids;
    }

    private static Map<String, Long> byTable(List<String> revisions) {
        Map<String, Long> seen = new HashMap<>();
        for (String entry : revisions) {
            Matcher parts = TABLE_AND_REVISION.matcher(entry);
            if (!parts.matches() || seen.put(parts.group(1), Long.valueOf(parts.group(2))) != null) {
                throw QueryParameters.unreadable(
                        "revisions", entry, "a table and its revision, as shops:12, once for each table");
            }
        }
        return seen;
    }
}

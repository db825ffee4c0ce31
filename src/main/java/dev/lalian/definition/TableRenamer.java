package dev.lalian.definition;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.access.Tokens;
import dev.lalian.check.CheckedDefinitions;
import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.commit.Committer;
import dev.lalian.correction.Rollbacks;
import dev.lalian.erasure.LeftErasures;
import dev.lalian.history.ChangeResult;
import dev.lalian.load.WriteQueue;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.SqlViews;
import dev.lalian.warehouse.WarehouseName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Gives a table another name. Its relations, loads, commits and erasures know it by id, so only what names it has to follow. */
@Service
public class TableRenamer {

    private final Tables tables;
    private final WriteQueue writes;
    private final Dependants dependants;
    private final CheckedDefinitions checks;
    private final DerivedCatalog catalog;
    private final SqlViews views;
    private final LeftErasures leftErasures;
    private final Rollbacks rollbacks;
    private final Tokens tokens;
    private final Audit audit;
    private final Committer committer;

    TableRenamer(
            Tables tables,
            WriteQueue writes,
            Dependants dependants,
            CheckedDefinitions checks,
            DerivedCatalog catalog,
            SqlViews views,
            LeftErasures leftErasures,
            Rollbacks rollbacks,
            Tokens tokens,
            Audit audit,
            Committer committer) {
        this.tables = tables;
        this.writes = writes;
        this.dependants = dependants;
        this.checks = checks;
        this.catalog = catalog;
        this.views = views;
        this.leftErasures = leftErasures;
        this.rollbacks = rollbacks;
        this.tokens = tokens;
        this.audit = audit;
        this.committer = committer;
    }

    /**
     * A table under its new name or, for a dry run, as it would be.
     *
     * @param readBy what reads it, as far as the caller may see
     * @param tokens how many stored tokens list it
     */
    public record Renamed(Table table, long revision, List<WarehouseName> readBy, int tokens) {}

    /** With {@code forgetErasures}, the erasures that a dropped table of the new name has left are forgotten. */
    public Renamed rename(Caller caller, String name, @Nullable String to, boolean dryRun, boolean forgetErasures) {
        caller.require(Role.ADMIN, name);
        if (to == null) {
            throw INVALID_REQUEST.refusal("The body lacks the field to. Give the table's new name.");
        }
        DefinitionRules.checkName(to);
        caller.require(Role.ADMIN, to);
        return writes.redefine(name, checks.referringTo(name), dryRun, before -> {
            if (to.equals(name)) {
                return new Renamed(before, before.revision(), List.of(), 0);
            }
            MaskGuard.checkLeavingName(caller, before);
            List<WarehouseName> readBy = catalog.above(caller, List.of(WarehouseName.table(name)));
            Table after = move(caller, before, to);
            leftErasures.giveUp(to, forgetErasures);
            rollbacks.followRename(after);
            checks.followRename(name, to);
            int listing = tokens.followRename(caller, name, to);
            audit.followRename(after.id(), name, to);
            audit.record(
                    caller,
                    "rename",
                    to,
                    null,
                    "Renamed from %s to %s.".formatted(name, to) + Definitions.forgetting(forgetErasures));
            Committed committed = committer.commit(
                    new CommitIntent(CommitOperation.RENAME, caller.name(), null, dryRun),
                    new CommitDraft(after, ChangeResult.none(after)));
            return new Renamed(tables.get(to), committed.revision(), readBy, listing);
        });
    }

    private Table move(Caller caller, Table before, String to) {
        tables.lockExclusively(before);
        dependants.holdForTable(before.name());
        dependants.holdForTable(to);
        Table after = tables.rename(before, to);
        dependants.carryNames(before, after);
        dependants.check(caller, WarehouseName.table(to));
        views.carryNames(before, after);
        dependants.follow(before, after);
        return after;
    }
}

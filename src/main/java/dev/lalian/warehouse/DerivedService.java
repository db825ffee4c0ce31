package dev.lalian.warehouse;

import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.MessageText;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.DefinitionRules;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Defines, describes, lists and drops the views, the summaries or the reports. A subclass says what is particular to its
 * kind.
 *
 * @param <D> a definition, as the API has it
 * @param <A> the description that the API answers with
 */
public abstract class DerivedService<D, A> {
    public static final String DRY_RUN = "Answers or refuses as the call would, and changes nothing.";

    private final WarehouseKind kind;
    private final Class<? extends StoredDefinition<D>> storedAs;
    private final DerivedCatalog catalog;
    private final Dependants dependants;
    private final Audit audit;

    protected DerivedService(
            WarehouseKind kind,
            Class<? extends StoredDefinition<D>> storedAs,
            DerivedCatalog catalog,
            Dependants dependants,
            Audit audit) {
        this.kind = kind;
        this.storedAs = storedAs;
        this.catalog = catalog;
        this.dependants = dependants;
        this.audit = audit;
    }

    /** Saves a definition, unless it is the one in force. */
    public A define(Caller caller, String name, D definition) {
        return define(caller, name, definition, false);
    }

    public A define(Caller caller, String name, D definition, boolean dryRun) {
        caller.require(Role.ADMIN);
        DefinitionRules.checkName(kind.word(), name);
        return dependants.changing(dryRun, () -> {
            Optional<Derived> before = catalog.find(kind, name);
            before.ifPresent(old -> old.requireTables(caller, Role.ADMIN));
            List<WarehouseName> reads = check(caller, name, definition);
            String json = toStored(definition).json();
            if (before.isPresent() && before.get().definition().equals(json)) {
                return describe(caller, before.get());
            }
            Derived after = catalog.save(kind, name, json, reads);
            if (before.isEmpty() && catalog.isListed(after)) {
                // Only who has the name may decide what other tokens read under it.
                caller.require(Role.ADMIN, name);
            }
            dependants.check(caller, after.ref());
            follow(after);
            dependants.follow(after.ref());
            record(caller, before.isPresent() ? "redefine" : "create", after);
            return describe(caller, after);
        });
    }

    public A get(Caller caller, String name) {
        return StaleSource.retrying(() -> describe(caller, readable(caller, name)));
    }

    /** It names what is read, so it needs every table beneath. */
    public D definition(Caller caller, String name) {
        return definitionOf(require(caller, Role.READER, name));
    }

    /** Those that the caller may read, by name. */
    public List<A> all(Caller caller) {
        return StaleSource.retrying(() -> catalog.all(kind).stream()
                .filter(derived -> derived.isVisibleTo(caller))
                .map(derived -> describe(caller, derived))
                .toList());
    }

    public void drop(Caller caller, String name) {
        caller.require(Role.ADMIN);
        dependants.changing(() -> {
            Derived derived = require(caller, Role.ADMIN, name);
            dependants.requireNone(caller, derived.ref());
            dropRelations(derived);
            catalog.delete(derived);
            record(caller, "drop", derived);
            return derived;
        });
    }

    /** The catalog's entry, if the caller has the role for every table beneath it. */
    public Derived require(Caller caller, Role role, String name) {
        Derived derived = readable(caller, name);
        derived.requireTables(caller, role);
        return derived;
    }

    /** The catalog's entry. One that the caller may not read is refused just as one that does not exist. */
    public Derived readable(Caller caller, String name) {
        Optional<Derived> found = catalog.find(kind, name);
        if (found.isEmpty()) {
            caller.require(Role.READER, name);
            throw NOT_FOUND.refusal(
                    "There is no %s %s. GET /api/v1/%s lists those that exist.",
                    kind.word(), MessageText.shorten(name), kind.plural());
        }
        if (!found.get().isVisibleTo(caller)) {
            found.get().requireTables(caller, Role.READER);
        }
        return found.get();
    }

    /** Null for a caller that lacks a table beneath it. */
    protected @Nullable D shownDefinition(Caller caller, Derived derived) {
        return derived.showsDefinitionTo(caller) ? definitionOf(derived) : null;
    }

    public D definitionOf(Derived derived) {
        return StoredDefinition.read(derived.definition(), storedAs);
    }

    public WarehouseKind kind() {
        return kind;
    }

    /** Refuses a new definition, or returns what it reads. */
    protected abstract List<WarehouseName> check(Caller caller, String name, D definition);

    protected abstract StoredDefinition<D> toStored(D checked);

    protected abstract A describe(Caller caller, Derived derived);

    /** Throws a refusal, which names the field, if a change beneath has left the definition unfit for what it reads. */
    protected abstract void checkAgain(Derived derived);

    /** Under the definitions beneath it now, and always in the same order. */
    protected abstract List<Comparison> comparisons(Derived derived);

    /**
     * Makes its relations fit a change of its own definition or of one beneath, in that change's transaction. A rebuilt
     * table has its new relations by now, and still its old ones.
     */
    protected void follow(Derived derived) {
        putSqlViews(derived);
    }

    /** Makes its SQL views, or lets them follow the definitions in force. */
    protected abstract void putSqlViews(Derived derived);

    /** Whether its SQL view in {@code warehouse} masks anything. */
    protected abstract boolean showsMasks(Derived derived);

    /** As {@link #follow}, after a change that left all values beneath it as they were. */
    protected void followKeepingRows(Derived derived) {
        follow(derived);
    }

    /** The definition with the new names of a table that it reads directly. Its own answers stay as they are. */
    protected D rewritten(D definition, Renaming renaming) {
        return definition;
    }

    // Protected, since the proxy of a subclass in another package would not pass on a call of less reach.
    protected void carry(Derived derived, Renaming renaming) {
        D before = definitionOf(derived);
        D after = rewritten(before, renaming);
        if (!after.equals(before)) {
            catalog.rewrite(derived, toStored(after).json());
        }
    }

    /** Keeps the definitions of this kind at their meaning when a table or a view is about to have this name. */
    protected void makeWayFor(String name) {}

    /** Makes its relations, empty and under the names that a restored catalog has, without its SQL views. */
    protected void recreate(Derived derived) {}

    protected void dropRelations(Derived derived) {}

    private void record(Caller caller, String verb, Derived derived) {
        audit.record(
                caller,
                verb + "-" + kind.word(),
                kind == WarehouseKind.VIEW ? derived.name() : null,
                null,
                "The %s, definition version %d, over %s."
                        .formatted(derived.ref(), derived.version(), String.join(", ", derived.tables())));
    }
}

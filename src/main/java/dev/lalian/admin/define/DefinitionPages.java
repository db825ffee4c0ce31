package dev.lalian.admin.define;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.admin.change.ChangeSample;
import dev.lalian.admin.change.InlineRefusal;
import dev.lalian.admin.upload.ReadingForm;
import dev.lalian.common.Refusal;
import dev.lalian.definition.Definitions;
import dev.lalian.definition.MaskGuard;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.UsualReadings;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.Tables;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Shows a table's definition, and changes it after a dry run. */
@Controller
@RequestMapping("/admin/tables/{table}/definition")
class DefinitionPages {

    private final Tables tables;
    private final Definitions definitions;
    private final UsualReadings readings;
    private final JsonMapper json;

    /** What the editor sends beside the definition. */
    record Choices(@Nullable Boolean rebuild, @Nullable Boolean forgetErasures) {

        Definitions.Options options(boolean dryRun) {
            return new Definitions.Options(
                    Boolean.TRUE.equals(rebuild),
                    dryRun,
                    Boolean.TRUE.equals(forgetErasures),
                    // The editor starts from the definition in force, and its preview warns of a mask that goes.
                    true,
                    dryRun ? ChangeSample.KEYS : null);
        }
    }

    DefinitionPages(Tables tables, Definitions definitions, UsualReadings readings, JsonMapper json) {
        this.tables = tables;
        this.definitions = definitions;
        this.readings = readings;
        this.json = json;
    }

    /** @param saved the version that the visitor has just made */
    @GetMapping
    ModelAndView show(
            Caller caller, @PathVariable String table, @RequestParam(required = false) @Nullable Integer saved) {
        caller.require(Role.READER, table);
        Table found = tables.get(table);
        TableSchema shown = found.schema().namingOnly(caller::sees);
        return new ModelAndView("admin/define/definition", "table", found)
                .addObject("saved", saved)
                .addObject("settings", DefinitionSetting.ofTable(shown))
                .addObject("checks", DefinitionSetting.ofChecks(shown))
                .addObject("form", new ReadingForm(readings.of(found)))
                .addObject("json", json.writerWithDefaultPrettyPrinter().writeValueAsString(shown.definition()));
    }

    @GetMapping("/edit")
    ModelAndView edit(Caller caller, @PathVariable String table) {
        Table found = find(caller, table);
        return new ModelAndView("admin/define/edit", "table", found)
                .addObject(
                        "editor",
                        new DefinitionForm(
                                found.schema().namingOnly(caller::sees).definition()));
    }

    /** @param version the one that was edited. What is made of an earlier one would take back someone else's change */
    @PostMapping("/preview")
    ModelAndView preview(
            Caller caller,
            @PathVariable String table,
            @RequestParam int version,
            Choices choices,
            @RequestBody ObjectNode written) {
        Table before = find(caller, table);
        if (before.schema().version() != version) {
            return outdated();
        }
        try {
            Definitions.Options options = choices.options(true);
            Definitions.Defined tried =
                    definitions.changeExisting(caller, table, DefinitionForm.read(json, written), options, null);
            TableSchema after = tried.table().schema();
            if (tables.get(table).schema().version() != version) {
                return outdated();
            }
            return new ModelAndView("admin/define/change-preview", "table", before)
                    .addObject(
                            "differences",
                            DefinitionDifference.between(
                                    before.schema().namingOnly(caller::sees), after.namingOnly(caller::sees)))
                    .addObject("rebuilds", options.rebuild() && after.version() > version)
                    .addObject("unmasked", MaskGuard.unmaskedBetween(before.schema(), after))
                    .addObject("forgets", options.forgetErasures())
                    .addObject("fieldOrder", movedFields(before, after))
                    .addObject("committed", tried.committed())
                    .addObject(
                            "sample",
                            ChangeSample.of(requireNonNullElse(tried.committed().sample(), List.of())));
        } catch (Refusal refusal) {
            return InlineRefusal.alone(refusal);
        }
    }

    @PostMapping("/confirm")
    ModelAndView confirm(
            Caller caller,
            @PathVariable String table,
            @RequestParam long revision,
            Choices choices,
            @RequestBody ObjectNode written) {
        caller.require(Role.ADMIN, table);
        try {
            Table changed = definitions
                    .changeExisting(caller, table, DefinitionForm.read(json, written), choices.options(false), revision)
                    .table();
            return new ModelAndView(
                    "admin/define/done",
                    "next",
                    "/admin/tables/%s/definition?saved=%d"
                            .formatted(table, changed.schema().version()));
        } catch (Refusal refusal) {
            return InlineRefusal.alone(refusal);
        }
    }

    private Table find(Caller caller, String table) {
        caller.require(Role.ADMIN, table);
        return tables.get(table);
    }

    private static ModelAndView outdated() {
        return new ModelAndView("admin/define/outdated", HttpStatus.CONFLICT);
    }

    /** The new order of the fields, if it changes for a program that sends text with neither a header nor a list of them. */
    private @Nullable String movedFields(Table before, TableSchema after) {
        return readings.lastLoad(before)
                .map(Load::reading)
                .filter(reading -> !reading.hasHeader() && reading.columns() == null)
                .filter(reading -> !readIds(before.schema()).equals(readIds(after)))
                .map(reading -> String.join(", ", reading.fieldOrder(after)))
                .orElse(null);
    }

    private static List<Integer> readIds(TableSchema schema) {
        return schema.columns().stream()
                .filter(column -> !column.retired())
                .map(Column::id)
                .toList();
    }
}

package dev.lalian.admin.define;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.admin.change.InlineRefusal;
import dev.lalian.admin.upload.FormBodies;
import dev.lalian.admin.upload.ReadingForm;
import dev.lalian.commit.Commit;
import dev.lalian.commit.CommitLog;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.definition.Definitions;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.UsualReading;
import dev.lalian.suggest.Suggestion;
import dev.lalian.suggest.Suggestions;
import dev.lalian.table.Definition;
import dev.lalian.table.Tables;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Controller
@RequestMapping("/admin/create")
class CreatePages {

    private final Suggestions suggestions;
    private final Definitions definitions;
    private final Tables tables;
    private final CommitLog commits;
    private final JsonMapper json;

    CreatePages(Suggestions suggestions, Definitions definitions, Tables tables, CommitLog commits, JsonMapper json) {
        this.suggestions = suggestions;
        this.definitions = definitions;
        this.tables = tables;
        this.commits = commits;
        this.json = json;
    }

    @GetMapping
    ModelAndView form(Caller caller) {
        caller.require(Role.ADMIN);
        return new ModelAndView("admin/define/create", "form", ReadingForm.BLANK);
    }

    @PostMapping("/proposal")
    ModelAndView propose(
            Caller caller,
            ReadingOptions reading,
            @RequestParam(required = false) @Nullable String charset,
            HttpServletRequest request)
            throws IOException {
        caller.require(Role.ADMIN);
        try {
            Suggestion suggestion = suggestions.suggest(
                    caller, request.getInputStream(), FormBodies.contentType(request, charset), null, reading, null);
            return new ModelAndView("admin/define/proposal", "suggestion", suggestion)
                    .addObject("editor", new DefinitionForm(suggestion.definition()))
                    .addObject("form", new ReadingForm(suggestion.reading()))
                    .addObject("readingJson", json.writeValueAsString(suggestion.reading()))
                    .addObject("examplesJson", json.writeValueAsString(suggestion.examples()));
        } catch (Refusal refusal) {
            return InlineRefusal.alone(refusal);
        }
    }

    /** @param written the {@code definition}, and the {@code reading} that came with its proposal */
    @PostMapping
    ModelAndView create(
            Caller caller,
            @RequestParam String name,
            @RequestParam(defaultValue = "false") boolean forgetErasures,
            @RequestBody ObjectNode written) {
        caller.require(Role.ADMIN);
        try {
            Definition definition = DefinitionForm.read(json, written.withObjectProperty("definition"));
            UsualReading reading = readingIn(written);
            if (definitions
                            .createNew(caller, name, definition, forgetErasures, reading)
                            .isEmpty()
                    && !hasJustCreated(caller, name, definition)) {
                throw ErrorCode.DEFINITION_CONFLICT.refusal(
                        "Field name: There is already a table %s. Choose another name.", name);
            }
            return new ModelAndView("admin/define/done", "next", "/admin/tables/%s/upload".formatted(name));
        } catch (Refusal refusal) {
            return InlineRefusal.alone(refusal);
        }
    }

    private UsualReading readingIn(ObjectNode written) {
        try {
            UsualReading reading = json.treeToValue(written.withObjectProperty("reading"), UsualReading.class);
            return new UsualReading(Charset.forName(reading.charset()).name(), reading.options(), reading.fields());
        } catch (JacksonException | IllegalArgumentException unreadable) {
            throw ErrorCode.INVALID_REQUEST.refusal("The form cannot be read. Reload its page and send it again.");
        }
    }

    /** Whether the call repeats one that made this very table, to which nothing has happened since. */
    private boolean hasJustCreated(Caller caller, String name, Definition definition) {
        List<Commit> made = commits.newestFirst(caller, name, Long.MAX_VALUE, 2);
        return made.size() == 1
                && made.get(0).by().equals(caller.name())
                && tables.get(name).schema().definition().equals(definition.withKind());
    }
}

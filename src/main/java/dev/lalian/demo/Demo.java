package dev.lalian.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.lalian.access.AdminToken;
import dev.lalian.access.Caller;
import dev.lalian.common.Refusal;
import dev.lalian.definition.Definitions;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.upload.Uploads;
import dev.lalian.ledger.LoadOptions;
import dev.lalian.load.Loader;
import dev.lalian.table.Definition;
import dev.lalian.table.Tables;
import dev.lalian.table.row.LoadMode;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.report.ReportDefinition;
import dev.lalian.warehouse.report.Reports;
import dev.lalian.warehouse.summary.Summaries;
import dev.lalian.warehouse.summary.SummaryDefinition;
import dev.lalian.warehouse.view.Views;
import dev.lalian.warehouse.view.definition.ViewDefinition;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Loads each example whose table does not exist: {@code <table>.json}, then {@code <table>/<date>.<mode>[.<batch>].<csv or ndjson>}. */
@Component
@ConditionalOnBooleanProperty("lalian.demo")
class Demo implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
    private static final Caller DEMO = Caller.allPowerful("demo");

    private final Tables tables;
    private final Definitions definitions;
    private final DerivedCatalog derived;
    private final Views views;
    private final Summaries summaries;
    private final Reports reports;
    private final Loader loader;
    private final Uploads uploads;
    private final JsonMapper json;
    private final AdminToken token;
    private final Environment environment;

    Demo(
            Tables tables,
            Definitions definitions,
            DerivedCatalog derived,
            Views views,
            Summaries summaries,
            Reports reports,
            Loader loader,
            Uploads uploads,
            JsonMapper json,
            AdminToken token,
            Environment environment) {
        this.tables = tables;
        this.definitions = definitions;
        this.derived = derived;
        this.views = views;
        this.summaries = summaries;
        this.reports = reports;
        this.loader = loader;
        this.uploads = uploads;
        this.json = json;
        this.token = token;
        this.environment = environment;
    }

    @Override
    public void run(ApplicationArguments arguments) throws IOException {
        for (Resource definition : examples("tables/*.json")) {
            String table = nameParts(definition).get(0);
            if (tables.find(table).isEmpty()) {
                definitions.define(DEMO, table, json.readValue(definition.getContentAsByteArray(), Definition.class));
                for (Resource extract : examples("tables/" + table + "/*")) {
                    load(table, extract);
                }
            }
        }
        if (tables.find(DemoProducts.TABLE).isEmpty()) {
            definitions.define(DEMO, DemoProducts.TABLE, json.readValue(DemoProducts.DEFINITION, Definition.class));
            DemoProducts.until(LocalDate.now(ZoneOffset.UTC).minusDays(1)).forEach(this::deliver);
        }
        declare(WarehouseKind.VIEW, "views", ViewDefinition.class, (name, view) -> views.define(DEMO, name, view));
        declare(
                WarehouseKind.SUMMARY,
                "summaries",
                SummaryDefinition.class,
                (name, summary) -> summaries.define(DEMO, name, summary));
        declare(
                WarehouseKind.REPORT,
                "reports",
                ReportDefinition.class,
                (name, report) -> reports.define(DEMO, name, report));
        String url = "http://127.0.0.1:" + environment.getProperty("local.server.port");
        LOG.info(
                "\n\n  Lalian is serving the examples at {}/admin\n  Try the API at {}/swagger-ui.html\n  {}\n",
                url,
                url,
                token.whereabouts());
    }

    private <T> void declare(WarehouseKind kind, String folder, Class<T> type, BiConsumer<String, T> define)
            throws IOException {
        for (Resource definition : examples(folder + "/*.json")) {
            String name = nameParts(definition).get(0);
            try {
                if (derived.find(kind, name).isEmpty()) {
                    define.accept(name, json.readValue(definition.getContentAsByteArray(), type));
                }
            } catch (Refusal changedByUser) {
                LOG.warn("The example {} is left out. {}", name, changedByUser.getMessage());
            }
        }
    }

    private void load(String table, Resource extract) throws IOException {
        List<String> name = nameParts(extract);
        LoadOptions options = LoadOptions.of(
                LocalDate.parse(name.get(0)),
                LoadMode.valueOf(name.get(1).toUpperCase(Locale.ROOT)),
                name.size() > 3 ? Long.parseLong(name.get(2)) : 0);
        String type = name.get(name.size() - 1).equals("ndjson") ? "application/x-ndjson" : "text/csv";
        try (InputStream body = extract.getInputStream()) {
            load(table, options, type, body);
        }
    }

    private void load(String table, LoadOptions options, String contentType, InputStream body) {
        loader.load(DEMO, table, options, ReadingOptions.DEFAULTS, () -> uploads.receive(body, contentType, null));
    }

    private void deliver(DemoProducts.DailyExtract extract) {
        InputStream body = new ByteArrayInputStream(extract.csv().getBytes(UTF_8));
        try {
            load(DemoProducts.TABLE, LoadOptions.of(extract.date(), extract.mode(), 0), "text/csv", body);
        } catch (Refusal refusal) {
            if (!extract.faulty()) {
                throw refusal;
            }
        }
    }

    private static List<Resource> examples(String pattern) throws IOException {
        return Arrays.stream(new PathMatchingResourcePatternResolver().getResources("classpath:examples/" + pattern))
                .filter(Resource::isReadable)
                .sorted(comparing(resource -> requireNonNull(resource.getFilename())))
                .toList();
    }

    private static List<String> nameParts(Resource resource) {
        return List.of(requireNonNull(resource.getFilename()).split("\\.", -1));
    }
}

package dev.lalian.benchmark;

import dev.lalian.benchmark.cases.ChecksCase;
import dev.lalian.benchmark.cases.ColdExtractCase;
import dev.lalian.benchmark.cases.CorrectFullDaysCase;
import dev.lalian.benchmark.cases.DailyLoadCase;
import dev.lalian.benchmark.cases.DbtSnapshotCase;
import dev.lalian.benchmark.cases.DeepCorrectionCase;
import dev.lalian.benchmark.cases.DeltaWithExtrasCase;
import dev.lalian.benchmark.cases.EventsLoadCase;
import dev.lalian.benchmark.cases.ExtractForm;
import dev.lalian.benchmark.cases.FirstLoadCase;
import dev.lalian.benchmark.cases.FormatLoadCase;
import dev.lalian.benchmark.cases.FormatLoadCase.Format;
import dev.lalian.benchmark.cases.FullExtractCase;
import dev.lalian.benchmark.cases.JsonColumnCase;
import dev.lalian.benchmark.cases.KeyedEventsCase;
import dev.lalian.benchmark.cases.LongHistoryCase;
import dev.lalian.benchmark.cases.OrcLoadCase;
import dev.lalian.benchmark.cases.ReplaceDayCase;
import dev.lalian.benchmark.cases.RollbackCase;
import dev.lalian.benchmark.cases.StoredSizeCase;
import dev.lalian.benchmark.cases.YearOfDeltasCase;
import dev.lalian.benchmark.cases.changelog.ChangeLogCase;
import dev.lalian.benchmark.cases.changelog.MessageForm;
import dev.lalian.benchmark.cases.command.ApplyCase;
import dev.lalian.benchmark.cases.command.HelpCase;
import dev.lalian.benchmark.cases.partition.PartitionsCase;
import dev.lalian.benchmark.cases.pull.PullCase;
import dev.lalian.benchmark.cases.read.CsvExportCase;
import dev.lalian.benchmark.cases.read.IndexedFilterCase;
import dev.lalian.benchmark.cases.read.LiveCountsCase;
import dev.lalian.benchmark.cases.read.ManyLookupsCase;
import dev.lalian.benchmark.cases.read.MaskedExportCase;
import dev.lalian.benchmark.cases.read.PastReadsCase;
import dev.lalian.benchmark.cases.read.SingleLookupsCase;
import dev.lalian.benchmark.cases.read.SummaryCase;
import dev.lalian.benchmark.cases.read.ViewLayersCase;
import dev.lalian.benchmark.cases.read.ViewReadsCase;
import dev.lalian.benchmark.data.CustomerRows;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.DefinitionExtras;
import dev.lalian.benchmark.data.GeneratedExtract;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The cases, each with its name and the lines that it gives in the report. */
final class CaseList {
    private static final String HAND_TUNED = "hand-tuned SQL";
    private static final String BY_HAND = "rolling back and loading each day again";
    private static final String ONE_EXTRACT = "one extract in zstd";
    private static final String PLAIN = "a plain delta";
    private static final String USUAL = "the usual history";
    static final List<Entry> ALL = List.of(
            entry("first", new FirstLoadCase(), "First load", HAND_TUNED),
            entry("delta", new DailyLoadCase(GeneratedExtract.Mode.DELTA), "Daily delta", HAND_TUNED),
            entry("full", new DailyLoadCase(GeneratedExtract.Mode.FULL), "Daily full extract", HAND_TUNED),
            entry("rollback", new RollbackCase(), "Roll back a day", HAND_TUNED),
            new Entry(
                    "corrections",
                    new CorrectFullDaysCase().on(DataShape::ofAccounts),
                    List.of(
                            new Line("Accounts: mend 200 rows of a full extract that 8 others follow", BY_HAND),
                            new Line("Accounts: undo a rollback of 10 full days", BY_HAND),
                            new Line("Accounts: mend 1% of the first day, with 10 days after it", BY_HAND))),
            entry(
                    "accounts-full",
                    new FullExtractCase(ExtractForm.CSV).on(DataShape::ofAccounts),
                    "Accounts: daily full extract",
                    HAND_TUNED),
            entry(
                    "accounts-dt",
                    new FullExtractCase(ExtractForm.DATED).on(DataShape::ofAccounts),
                    "Accounts: the same with `dt`",
                    HAND_TUNED),
            entry(
                    "accounts-parquet",
                    new FullExtractCase(ExtractForm.PARQUET).on(DataShape::ofAccounts),
                    "Accounts: the same as Parquet",
                    HAND_TUNED + ", from CSV"),
            new Entry(
                    "accounts-cold",
                    new ColdExtractCase().on(DataShape::ofAccounts),
                    List.of(
                            new Line("Accounts: a table's second full extract", HAND_TUNED),
                            new Line("Accounts: a full extract as an instance's first call", HAND_TUNED),
                            new Line("Accounts: a full extract to an instance that missed the last", HAND_TUNED))),
            entry(
                    "indexed",
                    new IndexedFilterCase().on(DataShape::ofAccounts),
                    "Accounts: 20 filters on a rare value of an indexed column",
                    "the same without the index"),
            entry(
                    "accounts-40",
                    new FullExtractCase(ExtractForm.CSV)
                            .on(shape -> shape.ofAccounts().changing(40)),
                    "Accounts: full extract with 40% changed",
                    HAND_TUNED),
            entry("accounts-first", new FirstLoadCase().on(DataShape::ofAccounts), "Accounts: first load", HAND_TUNED),
            entry(
                    "wide-delta",
                    new DailyLoadCase(GeneratedExtract.Mode.DELTA)
                            .on(shape -> new DataShape(
                                    new CustomerRows(121, shape.seed()),
                                    shape.keys() * 6 / 100,
                                    0,
                                    5,
                                    true,
                                    shape.seed())),
                    "Delta of 5% on 121 columns",
                    HAND_TUNED),
            deep("deep", GeneratedExtract.Mode.DELTA, DataShape::ofAccounts),
            deep(
                    "deep-full",
                    GeneratedExtract.Mode.FULL,
                    shape -> shape.ofAccounts().sized(shape.keys() / 25, 0)),
            new Entry(
                    "partitions",
                    new PartitionsCase(),
                    List.of(
                            new Line("First full extract as 16 partitions", "one whole load"),
                            new Line("Daily full extract as 16 partitions", "one whole load"),
                            new Line("The same, sent in a random order", "one whole load"))),
            new Entry(
                    "pull",
                    new PullCase(),
                    List.of(
                            new Line("Pull a table of MariaDB: the first load", "`mysql --batch` to a file, and curl"),
                            new Line("The same on a later day", "`mysql --batch` to a file, and curl"))),
            entry("dbt", new DbtSnapshotCase(), "Daily delta", "dbt's statements, written out"),
            entry(
                    "export",
                    new CsvExportCase(pair -> pair.sql().name()),
                    "As-of export as CSV",
                    "COPY of the hand-tuned table"),
            entry("lookups", new ManyLookupsCase(), "10,000 lookups in one call", "one join to the hand-tuned table"),
            entry("lookup", new SingleLookupsCase(), "80,000 as-of queries of one key", "pgbench"),
            entry("row-times", new DeltaWithExtrasCase(DefinitionExtras.ROW_TIMES), "Delta with `changedAt`", PLAIN),
            entry("types", new DeltaWithExtrasCase(DefinitionExtras.TYPES_0_1_3), "Delta with types 0, 1 and 3", PLAIN),
            new Entry(
                    "checks",
                    new ChecksCase(),
                    List.of(
                            new Line("Delta with five checks", PLAIN),
                            new Line("As many changes with five checks, in a tenth of the keys", PLAIN))),
            entry("replace", new ReplaceDayCase(), "Replace a delta 30 days back", "an on-time delta"),
            new Entry(
                    "long",
                    new LongHistoryCase(false),
                    List.of(
                            new Line("Delta, ten times the history", USUAL),
                            new Line("Rollback, ten times the history", USUAL))),
            new Entry(
                    "long-orders",
                    new LongHistoryCase(true),
                    List.of(
                            new Line("Delta of orders, ten times the history", USUAL),
                            new Line("Rollback of orders, ten times the history", USUAL))),
            new Entry(
                    "summary",
                    new SummaryCase(false),
                    List.of(
                            new Line("Totals of a summary", "aggregating the facts"),
                            new Line("Refresh after a day's load, ten times the history", USUAL),
                            new Line("Delta of orders beneath a summary", "the same without one"))),
            new Entry(
                    "summary-distinct",
                    new SummaryCase(true),
                    List.of(
                            new Line("Totals with a distinct count", "aggregating the facts"),
                            new Line("Its refresh after a day's load, ten times the history", USUAL))),
            new Entry(
                    "summary-live",
                    new LiveCountsCase(),
                    List.of(
                            new Line("365 days of a live count", "joining a calendar to the zipper table"),
                            new Line("Refresh of a summarised dimension, ten times the history", USUAL))),
            entry("space", new StoredSizeCase(ExtractForm.CSV), "30 daily full extracts stored, in MB", ONE_EXTRACT),
            entry(
                    "space-dt",
                    new StoredSizeCase(ExtractForm.DATED).on(DataShape::ofAccounts),
                    "The same of accounts, with `dt`",
                    ONE_EXTRACT),
            entry(
                    "space-parquet",
                    new StoredSizeCase(ExtractForm.PARQUET).on(DataShape::ofAccounts),
                    "The same as Parquet",
                    ONE_EXTRACT),
            new Entry(
                    "year",
                    new YearOfDeltasCase(),
                    List.of(
                            new Line("Delta after 355 daily ones", "the first ten"),
                            new Line("The table after that year, in MB", HAND_TUNED))),
            new Entry(
                    "past",
                    new PastReadsCase(),
                    List.of(
                            new Line("40,000 queries of one key as known a year ago", "the same of today"),
                            new Line("Export as known a year ago", "the same of today"),
                            new Line("The feed of a day", "as many changes in a tenth of the keys"))),
            new Entry(
                    "views",
                    new ViewReadsCase(),
                    List.of(
                            new Line("8,000 as-of queries of one key of a view", "one key of its first table"),
                            new Line("20 as-of pages of a view", "pages of its first table"),
                            new Line("As-of export of a view with every column", "the hand-written join"),
                            new Line(
                                    "As-of export of a view with four columns, without dates", "the hand-written join"),
                            new Line(
                                    "The same with dates, when all neighbours merge",
                                    "that join, which merges nothing"),
                            new Line(
                                    "The same export of a narrow view, with dates",
                                    "a hand-written join that merges neighbours"))),
            new Entry(
                    "layers",
                    new ViewLayersCase(),
                    List.of(
                            new Line("400 single keys of a view over a view", "the inner view"),
                            new Line("5 pages of it", "the inner view"),
                            new Line("As-of export of it", "the inner view"),
                            new Line("400 single keys of a filtered view", "the view without its filter"),
                            new Line("5 pages of it", "the view without its filter"),
                            new Line("As-of export of it", "the view without its filter"))),
            entry(
                    "events",
                    new EventsLoadCase(false, false),
                    "An hour of JSON events",
                    "plain COPY of the parsed rows"),
            entry(
                    "events-key",
                    new EventsLoadCase(true, false),
                    "An hour of JSON events with a key",
                    "plain COPY of the parsed rows"),
            entry(
                    "events-indexed",
                    new EventsLoadCase(true, true),
                    "An hour of JSON events with a key",
                    "COPY into a table indexed by time and key"),
            entry(
                    "events-jsonb",
                    new KeyedEventsCase(),
                    "An hour of JSON events with a key",
                    "COPY to jsonb, and an insert that drops repeats"),
            format(Format.NDJSON),
            format(Format.JSON),
            format(Format.PARQUET),
            new Entry(
                    "orc",
                    new OrcLoadCase(),
                    List.of(
                            new Line("First load as ORC", "the same as Parquet"),
                            new Line("Daily full extract as ORC", "the same as Parquet"))),
            format(Format.XLSX),
            format(Format.GZIP),
            format(Format.ZSTD),
            format(Format.MULTIPART),
            entry(
                    "json-column",
                    new JsonColumnCase(),
                    "Delta of 20% with an object in a json column",
                    "the same as a string in a text column"),
            new Entry(
                    "masks",
                    new MaskedExportCase(),
                    MaskedExportCase.MASKS.stream()
                            .map(mask -> new Line(
                                    "CSV export with one of 5 columns under the mask `" + mask + "`",
                                    "the same unmasked"))
                            .toList()),
            new Entry(
                    "apply",
                    new ApplyCase(),
                    List.of(
                            new Line("`apply` of 300 new tables", "300 bare PUTs"),
                            new Line("`apply` again, which changes nothing", "the same PUTs again"),
                            new Line("`plan` of them", "the same PUTs again"))),
            entry("help", new HelpCase(), "`--help`", "`java -version`"),
            changeLog("debezium", MessageForm.DEBEZIUM, "Debezium's messages"),
            changeLog("debezium-schema", MessageForm.DEBEZIUM_WITH_SCHEMA, "Debezium's messages with their schema"),
            changeLog("canal", MessageForm.CANAL, "Canal's messages"),
            changeLog("maxwell", MessageForm.MAXWELL, "Maxwell's messages"));

    record Line(String work, String baseline) {}

    record Entry(String name, BenchmarkCase body, List<Line> lines) {}

    private CaseList() {}

    private static Entry entry(String name, BenchmarkCase body, String work, String baseline) {
        return new Entry(name, body, List.of(new Line(work, baseline)));
    }

    private static Entry deep(String name, GeneratedExtract.Mode mode, UnaryOperator<DataShape> shape) {
        return new Entry(
                name,
                new DeepCorrectionCase(mode).on(shape),
                Stream.of("one row", "200 rows")
                        .map(rows -> new Line(
                                "Mend %s of a %s load 300 days back".formatted(rows, mode.word()),
                                "the same 30 days back"))
                        .toList());
    }

    private static Entry changeLog(String name, MessageForm form, String messages) {
        return entry(name, new ChangeLogCase(form), "Delta of 20% as " + messages, "the same rows as NDJSON");
    }

    private static Entry format(Format format) {
        return entry(format.word(), new FormatLoadCase(format), "First load as " + format.word(), "the same as CSV");
    }
}

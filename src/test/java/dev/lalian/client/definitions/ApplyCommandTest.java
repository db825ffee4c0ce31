package dev.lalian.client.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.FaultyProxy;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ApplyCommandTest extends DirectoryTest {
    private static final String ID = "{\"name\": \"id\", \"type\": \"integer\"}";
    private static final String CITY = "{\"name\": \"city\", \"type\": \"text\"}";

    private void table(String name, String more, String... columns) throws IOException {
        write("tables/" + name, "{\"key\": [\"id\"], \"columns\": [%s]%s}".formatted(String.join(", ", columns), more));
    }

    private void shopsWithView() throws IOException {
        table("@shops", "", ID, CITY);
        write("views/@v", """
                {"from": "@shops", "columns": {"id": "@shops.id", "city": "@shops.city"}}""");
        run("apply").ok();
        shops().full(1, "id,city,town", "1,York,Bath").ok();
    }

    private TableUnderTest shops() {
        return new TableUnderTest(api, named("@shops"));
    }

    private void assertSettled() {
        assertThat(run("plan", "--json").ok().json().get("plan").findValuesAsString("action"))
                .containsOnly("unchanged");
    }

    private static String references(String table) {
        return ", \"checks\": [{\"name\": \"known\", \"column\": \"id\", \"references\": \"%s\"}]".formatted(table);
    }

    @Test
    void createsInOrderOfDependencyAndDumpsWhatPlansNothing() throws IOException {
        table("@a", references("@b") + ", \"comment\": \"商家\"", ID, CITY);
        table("@b", references("@a"), ID);
        write("views/@outer", "{\"from\": \"@z\", \"columns\": {\"id\": \"@z.id\", \"city\": \"@z.city\"}}");
        write("views/@z", "\uFEFF{\"from\": \"@a\", \"columns\": {\"id\": \"@a.id\", \"city\": \"@a.city\"}}\r\n");
        write(
                "summaries/@s",
                "{\"from\": \"@outer\", \"groupBy\": [\"city\"], \"measures\": {\"n\": {\"fn\": \"live\"}}}");
        write("reports/@r", "{\"summary\": \"@s\"}");
        write("tables/@a/2020-09-01.full", "[{\"id\": 1}]");

        assertThat(said(run("plan").ok()))
                .contains("create view @z\n The service can judge this only together with: table @a.", "create: 6");
        assertThat(api.get(named("/tables/@a")).status()).isEqualTo(404);
        run("apply").ok();
        assertSettled();

        files = directory.resolve("dumped");
        run("dump").ok();
        assertThat(Files.readString(file("tables/@a"))).isEqualTo(named("""
                {
                  "kind": "dimension",
                  "key": ["id"],
                  "columns": [
                    {"name": "id", "type": "integer"},
                    {"name": "city", "type": "text"}
                  ],
                  "comment": "商家",
                  "checks": [
                    {"name": "known", "column": "id", "references": "@b"}
                  ]
                }
                """));
        assertSettled();
        api.delete(named("/reports/@r")).ok();
        assertThat(said(run("dump").ok()))
                .contains("@r.json, though the service shows no such report", "0 written, 5 unchanged");
    }

    @Test
    void defaultsAndDoneRenamesAreNoDifference() throws IOException {
        shopsWithView();
        table(
                "@shops",
                ", \"kind\": \"dimension\", \"duplicates\": \"refuse\", \"maxDeletePercent\": 10.0, \"checks\": [], \"due\": null",
                ID,
                "{\"type\": \"text\", \"name\": \"city\", \"history\": \"track\", \"source\": \"city\", \"indexed\": false}");
        assertSettled();

        table(
                "@shops",
                ", \"maxDeletePercent\": 50",
                ID,
                "{\"name\": \"place\", \"type\": \"text\", \"renamedFrom\": \"city\"}");
        assertThat(said(run("apply").ok()))
                .contains(
                        "changed table @shops\n column place: renamed from city\n maxDeletePercent: (none) -> 50\n",
                        "The view @v has followed a renamed column");
        run("dump").ok();
        assertSettled();
        edit("tables/@shops", ", \"renamedFrom\": \"city\"", "");
        assertSettled();
    }

    @Test
    void changesNothingIfAnythingWouldBeRefused() throws IOException {
        shopsWithView();
        table("@new", "", ID);
        edit("views/@v", "@shops.city", "@shops.cty");

        assertThat(said(run("plan").exited(1))).contains("refused view @v", "INVALID_DEFINITION", "cty");
        assertThat(run("apply", "--json").exited(1).json().get("applied")).isEmpty();
        assertThat(api.get(named("/tables/@new")).status()).isEqualTo(404);

        edit("views/@v", "@shops.cty", "@shops.id");
        run("plan").ok();
        assertThat(api.get(named("/views/@v/definition")).text()).contains("shops.city");
    }

    @Test
    void saysWhatWasAppliedWhenItStops() throws IOException {
        table("@shops", "", ID);
        write("views/@v", "{\"from\": \"@shops\", \"columns\": {\"id\": \"@shops.id\", \"x\": \"@shops.x\"}}");
        write("summaries/@s", "{\"from\": \"@v\", \"measures\": {\"n\": {\"fn\": \"live\"}}}");

        assertThat(said(run("apply").exited(1)))
                .contains(
                        "created table @shops",
                        "not applied view @v\n INVALID_DEFINITION",
                        "not applied summary @s",
                        "1 applied and 2 not");
    }

    @Test
    void saysWhatIsInDoubtWhenTheServiceStaysAway() throws IOException {
        for (String name : List.of("@a", "@b", "@c")) {
            table(name, "", ID);
        }
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            proxy.cutAnswer(named("PUT /api/v1/tables/@b HTTP"), 0);
            assertThat(said(run("apply", "--url", proxy.url(), "--retry-for", 0).exited(3)))
                    .contains("created table @a", "perhaps applied table @b", "not applied table @c");
        }
        assertThat(said(run("apply").ok())).contains("create: 1, unchanged: 2");
    }

    @Test
    void rebuildsOnlyWhenToldAndOnlyWhatNeedsIt() throws IOException {
        table("@other", "", ID);
        shopsWithView();
        table("@other", "", ID, CITY);
        table("@shops", "", ID);
        assertThat(said(run("plan", "--rebuild").exited(1)))
                .contains("refused table @shops", "would break the view @v");

        edit("views/@v", ", \"city\": \"@shops.city\"", "");
        assertThat(said(run("apply").exited(1)))
                .contains("rebuild table @shops\n column city: removed", "Add --rebuild");
        assertThat(said(run("apply", "--rebuild").ok()))
                .containsSubsequence("changed table @other", "changed view @v", "rebuilt table @shops");
        assertSettled();
    }

    @Test
    void aLostAnswerDoesNotRebuildTwice() throws IOException {
        shopsWithView();
        edit("views/@v", ", \"city\": \"@shops.city\"", "");
        run("apply").ok();
        table("@shops", "", ID);
        long before = api.get(shops().path()).json().path("revision").asLong();

        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            lalian = lalian.with("LALIAN_URL", proxy.url());
            AtomicLong rebuilt = new AtomicLong();
            proxy.cutAnswer(
                    "rebuild=true HTTP",
                    0,
                    () -> rebuilt.set(
                            api.get(shops().path()).json().path("revision").asLong()));

            run("apply", "--rebuild").ok();

            assertThat(api.get(shops().path()).json().path("revision").asLong())
                    .isEqualTo(rebuilt.get())
                    .isEqualTo(before + 1);
        }
    }

    @Test
    void movesReadersFromAnOldColumnToANewOne() throws IOException {
        write("summaries/@s", "{\"from\": \"@v\", \"groupBy\": [\"city\"], \"measures\": {\"n\": {\"fn\": \"live\"}}}");
        shopsWithView();
        edit("summaries/@s", "city", "town");
        edit("views/@v", "city", "town");
        edit("tables/@shops", "city", "town");

        run("apply", "--rebuild").ok();

        assertSettled();
        assertThat(shops().versions("town")).containsExactly("Bath|01|open");
    }

    @Test
    void refusesARenameWithoutRenamedFromAlsoIfAViewFollowsIt() throws IOException {
        shopsWithView();
        edit("views/@v", "@shops.city", "@shops.place");
        edit("tables/@shops", "city", "place");

        assertThat(said(run("apply", "--rebuild").exited(1)))
                .contains("would lose the values of city", "renamedFrom", "Nothing was applied");
        assertThat(shops().versions("city")).containsExactly("York|01|open");
    }

    @Test
    void changesAKeyThatACheckRefersTo() throws IOException {
        table("@areas", "", ID);
        table("@shops", references("@areas"), ID);
        run("apply").ok();
        edit("tables/@areas", "integer", "text");
        edit("tables/@shops", "integer", "text");

        run("apply").ok();

        assertSettled();
    }

    @Test
    void keepsAddedColumnsAndMasks() throws IOException {
        table(
                "@shops",
                ", \"newFields\": \"add\"",
                ID,
                "{\"name\": \"phone\", \"type\": \"text\", \"mask\": \"hide\"}");
        run("apply").ok();
        shops().full(1, "id,phone,town", "1,555,Bath").ok();
        assertSettled();

        edit("tables/@shops", ", \"mask\": \"hide\"", "");
        assertThat(said(run("apply", "--rebuild").exited(1))).contains("add --unmask");
        assertThat(said(run("apply", "--unmask").ok()))
                .contains("column phone: mask: \"hide\" -> (none)")
                .doesNotContain("town");
        assertThat(shops().versions("town")).containsExactly("Bath|01|open");
    }

    @Test
    void keepsAReferenceThatTheTokenDoesNotSee() throws IOException {
        table("@areas", "", ID);
        table("@shops", references("@areas"), ID);
        run("apply").ok();
        Files.delete(file("tables/@areas"));
        lalian = lalian.with("LALIAN_TOKEN", adminOf(named("@shops")));
        assertSettled();

        edit("tables/@shops", ID, ID + ", " + CITY);
        run("dump").ok();

        assertThat(Files.readString(file("tables/@shops")))
                .contains(named("@areas"))
                .doesNotContain("city");
    }

    @Test
    void doesNotTakeTheCalendarFromAView() throws IOException {
        table("@shops", "", ID, "{\"name\": \"opened\", \"type\": \"date\"}");
        write("views/@v", """
                {"from": "@shops", "joins": [{"table": "lalian.calendar", "on": {"day": "@shops.opened"}}], "columns": {"id": "@shops.id"}}""");
        run("apply").ok();
        edit("views/@v", "lalian.calendar", "calendar");
        assertSettled();

        table("calendar", "", ID);
        assertThat(said(run("plan").exited(1))).contains("Write lalian.calendar");
    }

    @Test
    void dropsOnlyWhatItIsToldTo() throws IOException {
        table("@other", "", ID);
        shopsWithView();
        run("apply", "--drop-table", named("@shops")).exited(2);
        Files.delete(file("tables/@shops"));
        Files.move(files.resolve("views"), files.resolve("veiws"));
        assertThat(said(run("apply", "--drop").exited(1))).contains("@v.json looks like a view");

        Files.move(files.resolve("veiws"), files.resolve("_old"));
        assertThat(said(run("apply").ok())).contains("only on service: 2");
        assertThat(said(run("apply", "--drop-table", named("@shops")).exited(1)))
                .contains("the view @v reads it");
        assertThat(said(run("apply", "--drop").ok())).contains("dropped view @v");
        shops().assertSound();

        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            proxy.cutAnswer("DELETE", 0);
            run("apply", "--drop-table", named("@shops"), "--url", proxy.url()).ok();
        }
        assertSettled();
    }

    @Test
    void refusesADirectoryThatItCannotRead() throws IOException {
        assertThat(said(run("apply", "--drop").exited(1))).contains("is no directory");
        Files.createDirectories(files);
        assertThat(said(run("apply", "--drop").exited(1))).contains("has no definitions");

        write("tables/@a", "{\n\"key\": [\"id\"],\n\"key\": []}");
        write("tables/@b", "{\n\"key\": [\"id\"],\n}");
        write("tables/@c", "");
        write("tables/@d", "{} {}");
        assertThat(said(run("plan").exited(1)))
                .contains(
                        "@a.json, line 3: Duplicate",
                        "@b.json, line 3",
                        "@c.json holds no JSON object",
                        "@d.json, line 1");
    }
}

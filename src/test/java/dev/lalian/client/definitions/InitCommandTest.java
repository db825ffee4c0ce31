package dev.lalian.client.definitions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.Answer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InitCommandTest extends DirectoryTest {
    private static final String PG_DUMP = """
            --
            -- PostgreSQL database dump
            --
            \\restrict it's
            CREATE FUNCTION public.f() RETURNS void LANGUAGE plpgsql AS $_$ BEGIN CREATE TABLE in_a_body (a int); END $_$;
            CREATE TABLE public.shops (
                key text DEFAULT 'C:\\'::text NOT NULL,
                "Id" integer NOT NULL,
                tags character varying(9)[] DEFAULT ARRAY[]::character varying[],
                twice integer GENERATED ALWAYS AS (("Id" * 2)) STORED,
                seen timestamp(3) with time zone,
                CONSTRAINT c CHECK ((key ~* 'x'::text)) NO INHERIT
            )
            PARTITION BY RANGE ("Id");
            COMMENT ON TABLE public.shops IS 'it''s; 商家';
            COMMENT ON COLUMN public.shops."Id" IS '编号';
            CREATE TABLE public.shops_1 (key text);
            CREATE TABLE archive.shops (type integer, code text NOT NULL);
            CREATE TABLE public.child (more integer) INHERITS (archive.shops);
            ALTER TABLE ONLY public.shops ATTACH PARTITION public.shops_1 FOR VALUES FROM (0) TO (9);
            COPY archive.shops (type, code) FROM stdin;
            1\tit's; CREATE TABLE in_a_row (a int);
            \\.
            ALTER TABLE ONLY public.shops
                ADD CONSTRAINT shops_pkey PRIMARY KEY ("Id", key);
            ALTER TABLE ONLY archive.shops ALTER COLUMN type SET DEFAULT 1;
            CREATE UNIQUE INDEX by_code ON archive.shops USING btree (code);
            --
            -- PostgreSQL database dump complete
            --
            """;

    private JsonNode definition(String table) throws IOException {
        return Answer.parse(Files.readString(file("tables/" + table)));
    }

    private String outline(String table) throws IOException {
        JsonNode definition = definition(table);
        return definition.get("key").valueStream().map(JsonNode::asString).toList() + " "
                + definition
                        .get("columns")
                        .valueStream()
                        .map(column -> column.get("name").asString() + " "
                                + column.get("type").asString())
                        .collect(Collectors.joining(", "));
    }

    private List<String> written() throws IOException {
        return new DefinitionDirectory(files)
                .names().stream().map(DefinitionName::name).toList();
    }

    private CommandRun init(String ddl, Object... options) throws IOException {
        return lalian.run(
                "init", files, "--ddl", Files.writeString(directory.resolve("dump.sql"), ddl), List.of(options));
    }

    @Test
    void definesMariaDbsTables() throws IOException {
        ScratchDatabase source = newMariaDb();
        source.execute(
                named("""
                CREATE TABLE @shops (id bigint unsigned PRIMARY KEY COMMENT 'it''s \\\\u0041', made timestamp NULL, seen datetime(6), doc json, u uuid,
                  flag bit, mask bit(9), photo blob, twice decimal(30) AS (id * 2), hidden int INVISIBLE, start_date date, end_date date, KEY (seen) IGNORED)
                COMMENT '商家' PARTITION BY HASH (id) PARTITIONS 2"""),
                named(
                        "CREATE TABLE @log (line text, user_id int, start_date date, end_date date) WITH SYSTEM VERSIONING"),
                named("CREATE TABLE @docs (doc json)"),
                named("CREATE VIEW @v AS SELECT 1 AS id"));

        assertThat(said(run("init", source.options().toArray()).exited(1)))
                .contains("the key is a guess", "hidden is invisible", "cannot be in a key", "written: 2, failed: 1");

        assertThat(outline("@shops"))
                .isEqualTo(
                        "[id] id decimal, made instant, seen timestamp, doc json, u text, flag boolean, mask integer, photo text, twice decimal, source_start_date date, source_end_date date");
        assertThat(definition("@shops").findValuesAsString("comment")).containsExactlyInAnyOrder("it's \\u0041", "商家");
        assertThat(outline("@log"))
                .isEqualTo("[user_id] line text, user_id integer, source_start_date date, source_end_date date");
        run("apply").ok();
    }

    @Test
    void definesPostgreSqlsTables() throws IOException, SQLException {
        ScratchDatabase source = newPostgres();
        source.execute(
                "CREATE DOMAIN price AS numeric(38,20)",
                """
                CREATE TABLE "OrderLines" (line serial, id uuid, tags int[], doc jsonb, n numeric, p price, fee money, made timestamptz, seen timestamp,
                  bits bit(3), photo bytea, PRIMARY KEY (id, line)) PARTITION BY HASH (id)""",
                "CREATE TABLE part PARTITION OF \"OrderLines\" FOR VALUES WITH (MODULUS 1, REMAINDER 0)",
                "COMMENT ON TABLE \"OrderLines\" IS 'C:\\'",
                "COMMENT ON COLUMN \"OrderLines\".n IS 'it''s'",
                "CREATE TABLE codes (id int, maybe text UNIQUE, code text NOT NULL UNIQUE)");

        run("init", source.options().toArray()).ok();

        assertThat(written()).containsExactly("codes", "order_lines");
        assertThat(outline("order_lines"))
                .isEqualTo(
                        "[id, line] line integer, id text, tags json, doc json, n decimal, p decimal, fee decimal, made instant, seen timestamp, bits text, photo text");
        assertThat(definition("order_lines").findValuesAsString("comment")).containsExactlyInAnyOrder("it's", "C:\\");
        assertThat(outline("codes")).startsWith("[code]");
    }

    @Test
    void readsPgDump() throws IOException {
        assertThat(said(init(PG_DUMP.substring(0, PG_DUMP.indexOf("ALTER TABLE")))
                        .exited(1)))
                .contains("lacks the last line");
        assertThat(said(init(PG_DUMP).exited(1)))
                .contains("failed public.child\n In the statement that starts in line 19");

        assertThat(written()).containsExactly("archive_shops", "public_shops");
        assertThat(outline("public_shops"))
                .isEqualTo("[Id, key] key text, Id integer, tags json, twice integer, seen instant");
        assertThat(definition("public_shops").findValuesAsString("comment"))
                .containsExactlyInAnyOrder("it's; 商家", "编号");
        assertThat(outline("archive_shops")).startsWith("[code]");
    }

    @Test
    void readsAGzippedMysqldumpWithRows() throws IOException {
        ByteArrayOutputStream dump = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(dump)) {
            zipped.write("""
                    -- MySQL dump 10.13
                    CREATE TABLE `a` (`id` int NOT NULL, `v` blob, `x` int DEFAULT NULL /*!80023 INVISIBLE */, PRIMARY KEY (`id`)) ENGINE=InnoDB;
                    INSERT INTO `a` VALUES (1,'ÿà\\'; CREATE TABLE in_a_row (a int); %s\\\\');
                    DELIMITER ;;
                    CREATE PROCEDURE p() BEGIN SELECT 1; CREATE TABLE in_a_body (a int); END ;;
                    DELIMITER ;
                    /*!50001 CREATE TABLE `a_view` (`id` tinyint) */;
                    CREATE TABLE `b` (`n` int, `code` int NOT NULL, `at` timestamp);
                    ALTER TABLE `b` ADD PRIMARY KEY (`code`), ADD KEY `n` (`n`), MODIFY `n` decimal(9,2);
                    CREATE TABLE `tmp_c` (`id` int);
                    -- Dump completed
                    """.formatted("x".repeat(3 << 20)).getBytes(ISO_8859_1));
        }

        lalian.runReading(
                        new ByteArrayInputStream(dump.toByteArray()),
                        "init",
                        files,
                        "--ddl",
                        "-",
                        "--exclude",
                        "TMP_*",
                        "--time-zone",
                        "Asia/Shanghai")
                .ok();

        assertThat(written()).containsExactly("a", "b");
        assertThat(outline("a")).isEqualTo("[id] id integer, v text");
        assertThat(outline("b")).isEqualTo("[code] n decimal, code integer, at instant");
        assertThat(definition("b").get("timeZone").asString()).isEqualTo("Asia/Shanghai");
    }

    @Test
    void readsWhatHivePrints() throws IOException {
        init("""
                OK
                CREATE EXTERNAL TABLE `ods.a`(
                  `id` bigint COMMENT '编号',
                  `at` timestamp)
                TBLPROPERTIES ('comment'='first')
                Time taken: 0.1 seconds
                +----------------------+
                |    createtab_stmt    |
                +----------------------+
                | CREATE TABLE `b`(    |
                |   `id` string,       |
                |   `m` map<string,int>) |
                | COMMENT 'second'     |
                +----------------------+
                """).ok();

        assertThat(List.of(outline("a"), outline("b")))
                .containsExactly("[id] id integer, at timestamp", "[id] id text, m json");
        assertThat(definition("b").get("comment").asString()).isEqualTo("second");
    }

    @Test
    void givesEachTableANameOfItsOwn() throws IOException {
        String ddl = Stream.of("Shops", "shops", "订单", "用户", "2020-sales", "x".repeat(64))
                .map("CREATE TABLE `%s` (id int PRIMARY KEY);\n"::formatted)
                .collect(Collectors.joining());

        assertThat(said(init(ddl, "--name=用户=users").ok())).contains("Its name in the source is 订单");

        assertThat(String.join(" ", written()))
                .matches("shops shops_\\w{8} (t_2020_sales t_\\w{8}|t_\\w{8} t_2020_sales) users x{54}_\\w{8}");
        assertThat(definition("users").get("comment").asString()).isEqualTo("用户");
    }

    @Test
    void keepsAnEditedFileUnlessTold() throws IOException {
        String ddl = "CREATE TABLE a (id int PRIMARY KEY, v int COMMENT '名')";
        init(ddl).ok();
        assertThat(said(init(ddl).ok())).contains("unchanged: 1");
        write("tables/a", "{\"half\": ");

        assertThat(said(init(ddl).ok())).contains("kept: 1");
        assertThat(Files.readString(file("tables/a"))).isEqualTo("{\"half\": ");
        init(ddl, "--overwrite").ok();
        assertThat(outline("a")).isEqualTo("[id] id integer, v integer");

        assertThat(said(init(ddl, "--table=b*").exited(1))).contains("matches none");
        assertThat(said(init("id,v\n").exited(1))).contains("no CREATE TABLE");
        Path inGbk = Files.writeString(directory.resolve("gbk.sql"), ddl, Charset.forName("GBK"));
        assertThat(said(run("init", "--ddl", inGbk).exited(1))).contains("--charset");
        assertThat(said(run("init", "--ddl", inGbk, "--charset", "GBK").ok())).contains("unchanged: 1");
    }
}

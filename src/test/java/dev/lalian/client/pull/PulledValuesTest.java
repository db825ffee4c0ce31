package dev.lalian.client.pull;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.CommandRun;
import dev.lalian.support.TableUnderTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PulledValuesTest extends PullTestCase {
    @Test
    void everyTypeOfMariaDbArrivesAsItIs() throws Exception {
        source = newMariaDb();
        source.execute(
                "SET sql_mode = '', time_zone = '+00:00'",
                """
                CREATE TABLE src (id bigint unsigned PRIMARY KEY, word varchar(40), exact decimal(65,30), single float, twice double,
                  day date, wall datetime(6), moment timestamp(3) NULL, y year, span time(2), flag bit(1), bits bit(64), tiny tinyint(1),
                  padded int(5) zerofill, size enum('s', 'm'), tags set('a', 'b'), raw varbinary(8), big blob, doc json, uid uuid)""",
                """
                INSERT INTO src VALUES
                (18446744073709551615, ' a\\tb\\r\\n\\\\ "😀" ', 12345678901234567890123456789012345.000000000000000000000000000001,
                  16777216, 0.1e0 + 0.2e0, '1000-01-01', '2024-03-10 02:30:00.000001', '2024-11-03 05:30:00.5', 2024, '-838:59:59',
                  1, 0xFFFFFFFFFFFFFFFF, 2, 42, 'm', 'a,b', 0x000AFF, '', '{"b": [1.50, "\\\\n"], "a": null}', '123e4567-e89b-12d3-a456-426614174000'),
                (1, 'NULL', 0, 0.1, 1e-7, '0000-00-00', '0000-00-00', '0000-00-00', 0, '25:00', 0, 5, 0, 0, 's', '', '', 'x', '"NULL"', NULL)""",
                "INSERT INTO src (id, word) VALUES (2, NULL), (3, ''), (4, '\\\\N'), (5, '\\\\.')");
        List<Object> command = command("src", 1, "--create");
        command.set(
                command.indexOf(source.url()),
                source.url() + "?sessionVariables=time_zone='-05:00',sql_select_limit=2");
        lalian.run(command).ok();

        assertThat(rows("id", "word"))
                .containsExactly(
                        "1|NULL", "2|null", "3|", "4|\\N", "5|\\.", "18446744073709551615| a\tb\r\n\\ \"😀\" ");
        assertThat(ends("single", "twice")).containsExactly("0.1|1E-7", "16777216|0.30000000000000004");
        assertThat(ends("exact")).endsWith("12345678901234567890123456789012345.000000000000000000000000000001");
        assertThat(ends("day", "wall", "moment", "y", "span"))
                .containsExactly(
                        "null|null|null|0|25:00:00.00",
                        "1000-01-01|2024-03-10T02:30:00.000001|2024-11-03T05:30:00.5+00:00|2024|-838:59:59.00");
        assertThat(ends("flag", "bits", "tiny", "padded", "size", "tags", "raw", "big"))
                .containsExactly("false|5|0|00000|s|||78", "true|18446744073709551615|2|00042|m|a,b|000aff|");
        assertThat(ends("doc", "uid"))
                .containsExactly("NULL|null", "{\"a\":null,\"b\":[1.5,\"\\n\"]}|123e4567-e89b-12d3-a456-426614174000");

        source.execute("SET sql_mode = ''", "UPDATE src SET day = '2020-00-00' WHERE id = 3");
        assertThat(pull(2).exited(1).err()).contains("column day", "2020-00-00", "--max-rejects");
    }

    @Test
    void everyTypeOfPostgresArrivesAsItIs() throws Exception {
        source = newPostgres();
        source.execute(
                """
                CREATE TABLE src (id bigint PRIMARY KEY, "The Word" text, exact numeric, single real, day date, wall timestamp, moment timestamptz,
                  flag boolean, bits bit(3), raw bytea, doc jsonb, list text[], uid uuid, span interval, price money)""", """
                INSERT INTO src VALUES (9, E' a\\tb\\r\\n\\\\ \\b😀', 1.50, 0.1, '0001-01-01', '2024-03-10 02:30', '2024-11-03 01:30-05', true, '101',
                  '\\x000aff', '{"a": "\\t"}', '{"x,y",NULL,"NULL"}', '123e4567-e89b-12d3-a456-426614174000', '1 month 26 hours', 1234.5)""", "INSERT INTO src (id, \"The Word\") VALUES (1, 'NULL'), (2, NULL), (3, ''), (4, '\\N')");
        pull(1, "--create").ok();

        assertThat(rows("The_Word")).containsExactly("NULL", "null", "", "\\N", " a\tb\r\n\\ \b😀");
        assertThat(rows("single", "day", "wall", "moment", "flag", "bits", "raw", "span", "price"))
                .endsWith(
                        "0.1|0001-01-01|2024-03-10T02:30:00|2024-11-03T06:30:00+00:00|true|101|000aff|1 mon 26:00:00|1234.50");
        assertThat(rows("doc", "list", "uid"))
                .endsWith("{\"a\":\"\\t\"}|[\"x,y\",null,\"NULL\"]|123e4567-e89b-12d3-a456-426614174000");

        source.execute(
                "UPDATE src SET exact = 'NaN', wall = 'infinity' WHERE id = 1",
                "UPDATE src SET day = '0044-03-15 BC', moment = '0044-03-15 BC' WHERE id = 2");
        assertThat(pull(2).exited(1).err()).contains("column exact", "column wall", "column day", "column moment");
        assertThat(pull(2, "--null", "NaN", "--null", "infinity", "--max-rejects", 1, "--json")
                        .ok()
                        .json()
                        .at("/counts/rejected")
                        .asInt())
                .isEqualTo(1);
        assertThat(rows("The_Word")).startsWith("NULL", "null", "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyWhatTheTableReadsIsSentAndInItsFormat(boolean ofMariaDb) throws Exception {
        source = ofMariaDb ? newMariaDb() : newPostgres();
        source.execute(
                "CREATE TABLE src (id int, price decimal(9,3), day date, secret text, gone int, town text)",
                "INSERT INTO src VALUES (1, 1.500, '2024-03-02', 'hunter2', 0, 'York'), (2, 0, NULL, NULL, 1, NULL)");
        String definition = """
                {"key": ["id"], "deleteWhen": {"field": "gone", "values": ["1"]}, "columns": [{"name": "id", "type": "integer"},
                 {"name": "price", "type": "decimal", "format": "de"}, {"name": "day", "type": "date", "format": "dd/MM/yyyy"},
                 {"name": "city", "type": "text", "source": "Town"}]}""";
        table.define(definition).ok();
        CommandRun run = pull(1, "--json").ok();

        assertThat(rows("price", "day", "city")).containsExactly("1.500|2024-03-02|York");
        assertThat(run.err()).contains("no such columns: secret.");
        assertThat(api.get(table.path() + "/loads/" + run.json().path("id") + "/extract")
                        .ok()
                        .text())
                .doesNotContain("hunter2");

        table.define(definition.replace("dd/MM/yyyy", "yyyy-dd-MM")).ok();
        assertThat(pull(2).exited(1).err()).contains("yyyy-dd-MM");
        table.define(definition.replaceFirst("\\{", "{\"newFields\": \"add\", "))
                .ok();
        pull(2).ok();
        assertThat(rows("secret")).containsExactly("hunter2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMarkOfDeletesThatCannotMatchIsRefused(boolean ofMariaDb) throws Exception {
        source = ofMariaDb ? newMariaDb() : newPostgres();
        source.execute(
                "CREATE TABLE src (id int, v text, gone boolean)",
                "INSERT INTO src VALUES (1, 'a', false), (2, 'b', true)");
        String definition = "{\"deleteWhen\": {\"field\": \"gone\", \"values\": [\"%s\"]}, "
                + TableUnderTest.ID_AND_VALUE.substring(1);

        table.define(definition.formatted(ofMariaDb ? "true" : "1")).ok();
        assertThat(pull(1).exited(1).err()).contains("No value of deleteWhen can match gone");
        table.define(definition.formatted(ofMariaDb ? "1" : "true")).ok();
        pull(1).ok();

        assertThat(rows("id")).containsExactly("1");
    }

    @Test
    void textIsUtf8AlsoInASessionThatAsksForTheStoredBytes() throws Exception {
        source = newMariaDb();
        source.execute(
                "CREATE TABLE src (id int PRIMARY KEY, zh text CHARSET gbk, west text CHARSET latin1)",
                "INSERT INTO src VALUES (1, '张三', 'Ã©')");
        List<Object> command = command("src", 1, "--create");
        command.set(command.indexOf(source.url()), source.url() + "?initSql=SET character_set_results = NULL");

        lalian.run(command).ok();

        assertThat(rows("zh", "west")).containsExactly("张三|Ã©");
    }

    @Test
    void aDriverFromAJarIsReadByTheStandardsTypes() throws Exception {
        source = newPostgres();
        source.execute(
                "CREATE TABLE src (id int, word text, exact numeric, wall timestamp, moment timestamptz, flag boolean, raw bytea, list int[])",
                "INSERT INTO src VALUES (1, 'NULL', 1e-8, '2024-03-10 02:30', '2024-03-01 08:00+08', true, '\\xff', '{1,2}'), (2, NULL, NULL, '2024-03-01', NULL, NULL, NULL, NULL)");
        Path jar = Path.of(org.postgresql.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String query = "select * from src -- all of it";
        lalian.run(command(query, 1, "--driver", jar, "--since", "wall", "--create", "--key", "id"))
                .ok();

        assertThat(rows("word", "exact", "wall", "moment", "flag", "raw", "list"))
                .startsWith("NULL|1E-8|2024-03-10T02:30:00|2024-03-01T00:00:00+00:00|true|ff|[1,2]");
        assertThat(lalian.run(command(query, 2, "--driver", jar, "--since", "wall"))
                        .ok()
                        .out())
                .contains("rows 1,");
    }

    private List<String> ends(String... columns) {
        List<String> all = rows(columns);
        return List.of(all.get(0), all.get(all.size() - 1));
    }
}

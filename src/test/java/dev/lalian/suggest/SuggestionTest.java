package dev.lalian.suggest;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.suggest.statement.CreateTable;
import dev.lalian.support.Answer;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SuggestionTest extends ServiceTest {
    private static final String PATH = "/definitions/suggest";
    private static final String CSV = "text/csv";
    private static final String SQL = "application/sql";
    private static final String MYSQL = """
            -- a dump
            /*!40101 SET NAMES utf8 */;
            DROP TABLE IF EXISTS `shops`;
            CREATE TABLE `shops` (
              `id` bigint(20) unsigned NOT NULL AUTO_INCREMENT COMMENT '主键 (自增',
              `area` int(6) unsigned zerofill DEFAULT NULL,
              `shop name` varchar(30) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
              `open` tinyint(1) DEFAULT '1',
              `level` enum('a','b)') DEFAULT NULL,
              `fee` decimal(10,2) DEFAULT NULL,
              `changed` datetime(3) DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
              PRIMARY KEY (`id`,`shop name`(10)) USING BTREE,
              UNIQUE KEY `by_area` (`area`)
            ) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COMMENT='商家';
            """;
    private static final String HIVE = """
            CREATE EXTERNAL TABLE `dim.shops`(
              `name` string COMMENT '名称',
              `shop_id` bigint,
              `tags` map<string,array<int>>,
              `owner` struct<name:string,age:int>,
              `start_dt` string,
              `end_dt` string)
            COMMENT '商家'
            PARTITIONED BY (`dt` string)
            ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
            WITH SERDEPROPERTIES ('field.delim'='\\u0001')
            STORED AS INPUTFORMAT 'org.apache.hadoop.mapred.TextInputFormat'
            OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
            LOCATION 'hdfs://warehouse/dim.db/shops'
            TBLPROPERTIES ('transient_lastDdlTime'='1599004800')
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            flag       | 0~1                            | integer
            count      | 7~NULL                         | integer
            price      | 10.00~12                       | decimal
            area       | 010~755                        | text
            card       | 110101199003070011~1           | text
            contact    | 13800138000~13900139000        | text
            open       | Y~N                            | boolean
            sex        | F~F                            | text
            amount     | 20200902~20200903              | integer
            开店日期   | 20200902~20200903              | date
            createTime | 20200902080501~20200902080502  | timestamp yyyyMMddHHmmss
            opened     | 2020/9/2~2020年9月3日          | date
            seen       | 2020-09-02 00:00:00~2020-09-03 | timestamp
            seen       | 2020-09-02T08:00:00+08:00~     | instant
            opened     | 02/09/2020~13/09/2020          | date d/M/yyyy
            seen       | 9/13/2020 8:05~9/2/2020 18:05  | timestamp M/d/yyyy H:mm
            opened     | 02/09/2020~03/09/2020          | text
            fee        | 1.234,5~2,5                    | decimal de
            fee        | 1,234~2,500                    | text
            fee        | 1.200~350                      | text
            fee        | 1.200~0.125                    | decimal
            fee        | 1.200~12,50                    | decimal de
            host       | 192.168.100.200~10.100.100.100 | text
            member     | 1.10101E+17~3.10101E+17        | text
            member     | 1,10101E+17~1E+17              | text
            dose       | 1.5E-7~2.5E+3                  | decimal
            item_no    | 1.1~1.10                       | text
            offset     | -05~+08                        | text
            contact    | +4930123456~+4930123457        | text
            seen       | 2020-09-02T08:00Z~2020-09-02 08:00 | text
            remark     | ~                              | text
            """)
    void findsTheNarrowestType(String name, String values, String type) {
        String[] cells = values.split("~", -1);
        assertThat(loaded("", CSV, "id;%s\n1;%s\n2;%s\n".formatted(name, cells[0], cells[1])))
                .isEqualTo("[id] id integer, " + name + " " + type);
    }

    @Test
    void skipsTitlesAndRepairsNames() {
        assertThat(loaded(
                        "",
                        CSV,
                        "Shops, daily\n导出\t2020-09-02\t\t\n\nShop Name\t_id\tstart_date\t%\na\t1\tx\t1\na\t2\ty\t2\n"))
                .isEqualTo("[id] Shop_Name text, id integer, source_start_date text, column_4 integer");
        assertThat(loaded("", CSV, "shops.id,shops.name\r1,a\r")).isEqualTo("[id] id integer, name text");
        assertThat(loaded("", CSV, "name\na;b\nc\n")).isEqualTo("[name] name text");
    }

    @Test
    void findsTheKey() {
        assertThat(loaded("", CSV, "area_id,boss_id,shop_id\n1,,1\n1,2,2\n")).startsWith("[shop_id]");
        assertThat(loaded("", CSV, "order_id,line,sum\n1,1,5\n1,2,5\n2,1,5\n")).startsWith("[order_id, line]");
    }

    @Test
    void numbersTheColumnsOfTextWithoutAHeader() {
        assertThat(loaded("dialect=hive", CSV, "1\u0001a,b\u0001\\N\n2\u0001c\u00012.5\n"))
                .isEqualTo("[column_1] column_1 integer, column_2 text, column_3 decimal");
        assertThat(loaded("dialect=sqoop&columns=id,fee", CSV, "1,null\n2,3\n"))
                .isEqualTo("[id] id integer, fee integer");
    }

    @Test
    void readsJsonAndKeepsWhatIsNested() {
        assertThat(loaded("", "application/x-ndjson", "{\"id\":1,\"tags\":[1]}\n{\"id\":2,\"open\":true}\n"))
                .isEqualTo("[id] id integer, tags json, open boolean");
    }

    @ParameterizedTest
    @CsvSource({"parquet", "xlsx"})
    void readsBinaryFormats(String format) {
        TableUnderTest table = newTable(api.post(PATH, SQL, "create table t (id int, area text, opened date)")
                .text());
        table.full(1, "id,area,opened", "1,010,2020-09-02", "2,,").ok();
        Answer file = api.get(table.path() + "/rows?format=" + format).ok();
        assertThat(outline(api.post(PATH, file.header("Content-Type"), file.bytes())
                        .ok()
                        .json()))
                .startsWith("[id] id integer, area text, opened date");
    }

    @Test
    void readsTheNamedCharset() {
        byte[] sample = "名称,商家编号\n甲,1\n".getBytes(Charset.forName("GBK"));
        assertThat(outline(api.post(PATH, "text/csv; charset=GBK", sample).ok().json()))
                .isEqualTo("[商家编号] 名称 text, 商家编号 integer");
        api.post(PATH, CSV, sample).refused(INVALID_EXTRACT);
    }

    @Test
    void recognisesAZipperTable() {
        JsonNode answer = api.post(
                        PATH + "?notes=true",
                        CSV,
                        "row_id,shop_id,start_dt,end_dt\n1,7,2020-09-01,2020-09-01\n2,7,2020-09-02,9999-12-31\n")
                .ok()
                .json();
        assertThat(outline(answer.get("definition"))).isEqualTo("[shop_id] row_id integer, shop_id integer");
        assertThat(answer.get("notes").toString()).contains("mode=history");
    }

    @Test
    void readsOnlyTheFirstRows() {
        String rows = IntStream.range(0, 10_000).mapToObj(id -> id + "\n").collect(Collectors.joining());
        assertThat(defined(CSV, "id\n" + rows + "x\n")).isEqualTo("[id] id integer");
    }

    @Test
    void readsMySql() {
        assertThat(defined("text/plain", MYSQL))
                .isEqualTo(
                        "[id, shop_name] id decimal, area text, shop_name text, open integer, level text, fee decimal, changed timestamp");
        assertThat(
                        defined(
                                SQL,
                                "create table t (a int not null, b int, c int not null, key (a), unique key (b), unique key (c))"))
                .startsWith("[c]");
        assertThat(defined(CSV, "Create Time,id\n2020-09-02,1\n")).startsWith("[id]");
    }

    @Test
    void readsHive() {
        assertThat(defined(SQL, HIVE)).isEqualTo("[shop_id] name text, shop_id integer, tags json, owner json");
        assertThat(api.post(PATH + "?notes=true", SQL, HIVE).text()).contains("partition columns", "mode=history");
        assertThat(defined(
                        SQL,
                        "create table t (id int) row format delimited fields terminated by '\\001' null defined as ''"))
                .isEqualTo("[id] id integer");
    }

    @Test
    void readsStatementsAsPeopleAndToolsWriteThem() {
        for (String sql : List.of(
                "create table ${hivevar:db}.t_${day} (a int, id int)",
                "create table t （\u00A0a\u00A0int，\u3000id int ）",
                "create table t (t.a int（11）, t.id int, global index g (a),)",
                "create table t (a int, id int, key k (`2020`)); alter table t drop if exists partition (dt='1'); alter table t rename to u",
                "create table t (a int); alter table t add if not exists partition (dt='1'); alter table t add columns (id int)",
                "create table t (a int primary key, id text); alter table t change id id int, drop primary key",
                "Table\tCreate Table\nt\tCREATE TABLE `t` (\\n  `a` int,\\n  `id` int\\n)")) {
            assertThat(defined(SQL, sql)).as(sql).isEqualTo("[id] a integer, id integer");
        }
        assertThat(defined(SQL, "create table t (id int, a int key)")).startsWith("[a]");
        assertThat(defined(
                        SQL, "create table t (id largeint, d datev2, at timestamp_ntz) engine=olap unique key(id, d)"))
                .isEqualTo("[id, d] id decimal, d date, at timestamp");
        assertThat(defined(SQL, "create table t (id int, at timestamp default now()::timestamp(6) with time zone)"))
                .endsWith("at timestamp");
        assertThat(api.post(PATH, SQL, "create table t (id int comment N'编号')").text())
                .contains("编号");
    }

    @Test
    void aLaterAlterTableSaysHowTheFilesAreRead() {
        CreateTable table = CreateTable.parse("""
                create table t (id int) stored as textfile tblproperties ('serialization.encoding'='UTF-8');
                alter table t set serdeproperties ('serialization.encoding'='GBK')""", SourceDatabase.HIVE);

        assertThat(new StorageClauses(table.clauses()).reading(List.of("id")).charset())
                .isEqualTo("GBK");
    }

    @Test
    void refusesWhatItCannotRead() {
        assertThat(api.post(PATH, SQL, "create table t (id int,\n x int,, y)")
                        .refused(INVALID_REQUEST)
                        .detail())
                .contains("line 2");
        for (String sql : List.of(
                "",
                "select 1",
                "create table t like u",
                "create table t (a, b)",
                "create table t (a int",
                "create table t (a int not null b text)",
                "create table t (a int comment 'x)",
                "create table t (a int) inherits (u)",
                "create table t (select a, b from u)",
                "create table t (a int, unique string)",
                "create table t (a int, constraint varchar(3))",
                "create table t (a int, b int); alter table t add c int after a",
                "create table t (a int); alter table t change a b int",
                "create table t (a int); alter table t replace columns (b int)",
                "create table t (a int, b int); alter table t drop column b",
                MYSQL + MYSQL)) {
            api.post(PATH, SQL, sql).refused(INVALID_REQUEST);
        }
        api.post(PATH, SQL, "create table t (a int default " + "(".repeat(100_000))
                .refused(INVALID_REQUEST);
        api.post(PATH, SQL, "create table t (a " + "array<".repeat(100_000) + "int)")
                .refused(INVALID_REQUEST);
        api.post(PATH, SQL, "create table t (a int" + " ".repeat(1 << 20) + ")").refused(LIMIT_EXCEEDED);
        for (String sample : List.of("", "\n,\n", "a,a\n1,2\n", "[{\"a\":1}]", "a,b\n1,2\n1,2\n3\n")) {
            api.post(PATH, CSV, sample).refused(INVALID_EXTRACT);
        }
    }

    @Test
    void damagedInputIsNeverAServerError() {
        Random random = new Random(4);
        String marks = "(),;'`\"<>:\n\r\t/*-# ";
        for (String whole : List.of(MYSQL, HIVE, "title\nid,name,day\n1,\"a\",2/9/2020\n2,b,13/9/2020\n")) {
            for (int round = 0; round < 150; round++) {
                int at = random.nextInt(whole.length());
                String damaged = whole.substring(0, at)
                        + marks.charAt(random.nextInt(marks.length()))
                        + whole.substring(Math.min(whole.length(), at + random.nextInt(12)));
                assertThat(api.post(PATH, "text/plain", damaged).status())
                        .as(damaged)
                        .isLessThan(500);
            }
        }
    }

    @Test
    void needsALoader() {
        String token = api.post("/tokens", "{\"name\": \"%s\", \"role\": \"reader\"}".formatted(newTableName()))
                .json()
                .get("token")
                .asString();
        anonymous.as(token).post(PATH, CSV, "id\n1\n").refused(FORBIDDEN);
    }

    private String defined(String type, String body) {
        Answer suggested = api.post(PATH, type, body).ok();
        newTable(suggested.text());
        return outline(suggested.json());
    }

    /** The suggestion must load the sample that it came from. */
    private String loaded(String options, String type, String sample) {
        Answer suggested = api.post(PATH + "?" + options, type, sample).ok();
        api.post(newTable(suggested.text()).path() + "/loads?date=2020-09-02&mode=full&" + options, type, sample)
                .ok();
        return outline(suggested.json());
    }

    private static String outline(JsonNode definition) {
        return definition.get("key").valueStream().map(JsonNode::asString).toList() + " "
                + definition
                        .get("columns")
                        .valueStream()
                        .map(column -> column.get("name").asString() + " "
                                + column.get("type").asString()
                                + (column.has("format")
                                        ? " " + column.get("format").asString()
                                        : ""))
                        .collect(Collectors.joining(", "));
    }
}

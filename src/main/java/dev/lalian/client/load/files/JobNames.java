package dev.lalian.client.load.files;

import dev.lalian.client.command.Days;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.TypeConversionException;

/** What the names that Hadoop, Hive, Spark and their like give to files and directories mean. */
final class JobNames {
    private static final Pattern PARTITION = Pattern.compile("(?s)[^.=][^=]*=.*");
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "_SUCCESS|_(common_)?metadata|_orc_acid_version|_(started|committed)_.*|\\.DS_Store|.*(\\.crc|\\.lzo\\.index|_\\$folder\\$)");
    private static final Pattern WORK_DIRECTORY =
            Pattern.compile("_temporary|\\.(hive|spark)-staging.*|_(task_)?tmp\\..*|__magic.*");
    /** Of hdfs dfs -put and -get, Flume and Flink. */
    private static final Pattern HALF_WRITTEN = Pattern.compile(".*(\\._COPYING_|\\.tmp|\\.inprogress(\\..*)?)");

    private static final Pattern FILE_LOG = Pattern.compile("_delta_log|\\.hoodie|_spark_metadata");
    private static final Pattern TRANSACTIONAL = Pattern.compile("(base|(delete_)?delta)_\\d+(_.*)?");
    private static final Pattern UNION_BRANCH = Pattern.compile("HIVE_UNION_SUBDIR_\\d+");
    private static final Pattern NUMBERED_PART = Pattern.compile("(part-([mr]-)?\\d{5}|\\d{6}_\\d+).*");
    private static final Pattern SPARK_JOB = Pattern.compile(
            "^part-(?:r-)?\\d{5,}-(?:tid-\\d+-)?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");
    /** Not the start of a UUID. */
    private static final Pattern DAY = Pattern.compile(
            "(?<!\\p{Alnum})((?:19|20)\\d\\d(-?)(?:0[1-9]|1[0-2])\\2(?:0[1-9]|[12]\\d|3[01]))(?!\\p{Alnum}|([-_]\\p{XDigit}{4}){3})");

    private JobNames() {}

    static boolean isPartition(String directory) {
        return PARTITION.matcher(directory).matches();
    }

    /** The day that the value of a partition is written as, as 2020-09-02 or 20200902. */
    static Optional<LocalDate> asDay(String value) {
        try {
            return Optional.of(value)
                    .filter(text -> text.matches("\\d{4}(-?)\\d\\d\\1\\d\\d"))
                    .map(Days::parse);
        } catch (TypeConversionException noDay) {
            return Optional.empty();
        }
    }

    static boolean isBookkeeping(String name) {
        return BOOKKEEPING.matcher(name).matches();
    }

    /** By Hadoop's rule. */
    static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }

    static boolean isWorkDirectory(String name) {
        return WORK_DIRECTORY.matcher(name).matches();
    }

    static boolean isUnfinished(String name) {
        return isWorkDirectory(name) || HALF_WRITTEN.matcher(name).matches();
    }

    /** Whether it is the log in which Delta Lake, Hudi or a Spark stream says which files count. */
    static boolean isFileLog(String name) {
        return FILE_LOG.matcher(name).matches();
    }

    /** Whether it is a directory of one of Hive's transactional tables. */
    static boolean isTransactional(String directory) {
        return TRANSACTIONAL.matcher(directory).matches();
    }

    static boolean isUnionBranch(String directory) {
        return UNION_BRANCH.matcher(directory).matches();
    }

    static boolean isNumberedPart(String file) {
        return NUMBERED_PART.matcher(file).matches();
    }

    /** What all files of one run have in their names, if they have such a thing: the id of Spark's job, or a day. */
    static Optional<String> runOf(String file) {
        return Stream.of(SPARK_JOB, DAY)
                .flatMap(mark -> mark.matcher(file).results())
                .map(found -> found.group(1))
                .findFirst();
    }
}

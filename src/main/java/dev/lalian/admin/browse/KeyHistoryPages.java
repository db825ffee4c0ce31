package dev.lalian.admin.browse;

import dev.lalian.access.Caller;
import dev.lalian.common.ColumnType;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.Field;
import dev.lalian.query.Queries;
import dev.lalian.query.Question;
import dev.lalian.query.Selection;
import dev.lalian.query.source.Source;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

/** One key's versions. */
@Controller
class KeyHistoryPages {
    private static final long VERSIONS_ON_A_PAGE = 200;

    private final Queries queries;
    private final SearchPages pages;

    KeyHistoryPages(Queries queries, SearchPages pages) {
        this.queries = queries;
        this.pages = pages;
    }

    @GetMapping("/admin/{space:tables|views}/{table}/key")
    ModelAndView key(Caller caller, @PathVariable String table, SearchForm form, HttpServletRequest request) {
        Source source = queries.source(caller, table);
        Search search = Search.of(request);
        Question everyVersion = new Question.Versions(Source.FIRST_DAY, Source.OPEN_END);
        return pages.page("key", source, search, form, asked -> everyVersion, view -> {
            if (search.key().isEmpty()) {
                return;
            }
            List<String> key = tidied(source, search.key(), field -> field.type() != ColumnType.TEXT);
            KeyHistory history = history(caller, source, search, key);
            // A text key may really have spaces around it, so it is sought as it was typed first.
            List<String> tidy = tidied(source, search.key(), field -> true);
            if (history.stretches().isEmpty() && !tidy.equals(key)) {
                key = tidy;
                history = history(caller, source, search, key);
            }
            view.addObject("key", key).addObject("history", history).addObject("day", search.chosenDay());
        });
    }

    private KeyHistory history(Caller caller, Source source, Search search, List<String> key) {
        KeyHistory.Start start = KeyHistory.Start.read(search.after());
        List<String> select = Stream.of(
                        search.fields(source).stream(),
                        Stream.of(Field.START_DATE, Field.END_DATE),
                        source.hidden().stream().filter(Field.LOAD_ID::equals))
                .flatMap(fields -> fields.map(Field::name))
                .toList();
        AnswerPage page = queries.knownAt(search.point())
                .pageToCompare(
                        caller,
                        source.name(),
                        new Question.Versions(start.day(), Source.OPEN_END),
                        new Selection(key, List.of(), select, VERSIONS_ON_A_PAGE, null, null));
        return KeyHistory.of(page, source, start.number());
    }

    /** A key with the wrong number of values is left for the query to refuse. */
    private static List<String> tidied(Source source, List<String> key, Predicate<Field> which) {
        if (key.size() != source.key().size()) {
            return key;
        }
        return IntStream.range(0, key.size())
                .mapToObj(index -> {
                    Field field = source.key().get(index);
                    return which.test(field) ? TypedFilters.value(field.type(), key.get(index)) : key.get(index);
                })
                .toList();
    }
}

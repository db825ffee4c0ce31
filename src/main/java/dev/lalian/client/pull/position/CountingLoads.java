package dev.lalian.client.pull.position;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A partition's loads that are active or held by a check, from the last in the order back. Pages are fetched as far as they are read. */
public final class CountingLoads {
    record Entry(
            long load,
            LocalDate date,
            long batch,
            String mode,
            String status,
            @Nullable String cursor) {
        boolean isHeld() {
            return status.equals("held");
        }

        boolean isFull() {
            return mode.equals("full");
        }

        /** Positive if this load comes later. */
        int compareTo(LocalDate otherDate, long otherBatch) {
            return date.equals(otherDate) ? Long.compare(batch, otherBatch) : date.compareTo(otherDate);
        }
    }

    private record Page(List<Entry> cursors, @Nullable String next) {}

    private final ApiClient api;
    private final List<Entry> fetched = new ArrayList<>();
    private @Nullable ApiCall next;

    /** It fetches the first page at once, so the position is no newer than what is read afterwards. */
    public CountingLoads(ApiClient api, String table, List<String> partition) throws IOException {
        this.api = api;
        fetch(ApiCall.get("tables", table, "cursors").with("partition", partition));
    }

    Optional<Entry> newest() {
        return fetched.stream().findFirst();
    }

    /** Those before the first that meets a condition, and that one. All, if none does. */
    List<Entry> through(Predicate<Entry> isLast) throws IOException {
        for (int index = 0; index < fetched.size(); index++) {
            if (isLast.test(fetched.get(index))) {
                return List.copyOf(fetched.subList(0, index + 1));
            }
            if (index == fetched.size() - 1 && next != null) {
                fetch(next);
            }
        }
        return List.copyOf(fetched);
    }

    private void fetch(ApiCall call) throws IOException {
        Page page = api.send(call).as(Page.class);
        fetched.addAll(page.cursors());
        next = page.next() == null ? null : ApiCall.following(page.next());
    }
}

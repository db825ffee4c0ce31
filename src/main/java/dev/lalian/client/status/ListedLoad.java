package dev.lalian.client.status;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.shell.ClientJson;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a list shows of a load's receipt. */
public record ListedLoad(
        long id,
        String table,
        LocalDate date,
        long batch,
        @Nullable Map<String, String> partition,
        String mode,
        String status,
        String by) {
    /** Their ids must fit an address, also that of a proxy. */
    private static final int MOST_IN_A_CALL = 400;

    static ListedLoad of(JsonNode receipt) {
        return ClientJson.MAPPER.treeToValue(receipt, ListedLoad.class);
    }

    /** By id. One that no load has, or that the token does not see, is left out. */
    public static Map<Long, ListedLoad> find(ApiClient api, List<Long> ids) throws IOException {
        Map<Long, ListedLoad> found = new HashMap<>();
        for (int from = 0; from < ids.size(); from += MOST_IN_A_CALL) {
            ApiCall call =
                    ApiCall.get("loads").with("id", ids.subList(from, Math.min(ids.size(), from + MOST_IN_A_CALL)));
            api.listAll(call, "loads").stream().map(ListedLoad::of).forEach(load -> found.put(load.id(), load));
        }
        return found;
    }

    static String partitionText(Map<String, String> partition) {
        return partition.entrySet().stream()
                .map(column -> column.getKey() + ":" + column.getValue())
                .collect(Collectors.joining(" "));
    }

    /** Its date, with the batch and the partition if it has them. */
    public String place() {
        return date + (batch == 0 ? "" : " batch " + batch) + (partition == null ? "" : " " + partitionText(partition));
    }
}

package dev.lalian.admin.navigation;

import java.util.List;
import org.springframework.stereotype.Component;

/** Carries what was chosen under one tab to the others. Templates call it as {@code @tabs}. */
@Component
public class Tabs {
    private static final List<String> CARRIED =
            List.of("asOf", "from", "to", "grain", "windows", "knownAt", "factsAsOf", "select");

    /** What follows the path in a tab's link: nothing, or a query with its question mark. */
    public String queryFrom(String address) {
        PageAddress page = PageAddress.of(address);
        PageAddress link = PageAddress.of("");
        for (String name : CARRIED) {
            link = link.with(
                    name,
                    page.values(name).stream().filter(value -> !value.isEmpty()).toList());
        }
        return link.toString();
    }

    /** The same for a link that has a query of its own. */
    public String parametersFrom(String address) {
        return queryFrom(address).replace('?', '&');
    }
}

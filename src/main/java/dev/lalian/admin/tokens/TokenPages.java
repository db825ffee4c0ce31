package dev.lalian.admin.tokens;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.access.Tokens;
import dev.lalian.admin.change.InlineRefusal;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import jakarta.servlet.http.HttpSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/admin/tokens")
class TokenPages {

    private static final String LIST = "redirect:/admin/tokens";
    private static final String REVOCATION = Revocation.class.getName();
    private static final int USUAL_DAYS = 90;
    private static final List<Integer> OFFERED_DAYS = List.of(1, 7, 30, USUAL_DAYS, 365);

    private final Tokens tokens;
    private final Tables tables;
    private final DerivedCatalog warehouse;

    /**
     * @param done false if it was the last admin token, and no warning had said so
     * @param name null unless this very call revoked it
     */
    record Revocation(boolean done, @Nullable String name) {}

    TokenPages(Tokens tokens, Tables tables, DerivedCatalog warehouse) {
        this.warehouse = warehouse;
        this.tokens = tokens;
        this.tables = tables;
    }

    @GetMapping
    ModelAndView list(Caller caller, HttpSession session) {
        List<String> own = caller.tables() == null ? null : List.copyOf(caller.tables());
        Integer days = caller.mayGrantUntil(TokenForm.inDays(USUAL_DAYS)) ? USUAL_DAYS : null;
        Object revocation = session.getAttribute(REVOCATION);
        session.removeAttribute(REVOCATION);
        return page(caller, new TokenForm(null, Role.READER, own, null, false, days, null))
                .addObject("revocation", revocation)
                .addObject("created", NewestToken.of(session).read());
    }

    @PostMapping
    ModelAndView create(Caller caller, TokenForm form, HttpSession session) {
        try {
            NewestToken.of(session).make(form, () -> tokens.create(caller, form.request(caller)));
            return new ModelAndView(LIST);
        } catch (Refusal refusal) {
            return InlineRefusal.show(page(caller, form), refusal);
        }
    }

    /** @param lastAdmin whether the page warned that it is the last admin token */
    @PostMapping("/{id}/revoke")
    String revoke(
            Caller caller,
            @PathVariable long id,
            @RequestParam(defaultValue = "false") boolean lastAdmin,
            HttpSession session) {
        Revocation revocation = revocation(caller, id, lastAdmin);
        // Not a flash attribute: those of two clicks would queue up, and the second would be shown on a later visit.
        session.setAttribute(REVOCATION, revocation);
        return LIST;
    }

    private Revocation revocation(Caller caller, long id, boolean warned) {
        try {
            return (warned ? Optional.of(tokens.revoke(caller, id)) : tokens.revokeUnlessLastAdmin(caller, id))
                    .map(token -> new Revocation(true, token.name()))
                    .orElse(new Revocation(false, null));
        } catch (Refusal refusal) {
            if (refusal.code() != ErrorCode.NOT_FOUND) {
                throw refusal;
            }
            return new Revocation(true, null);
        }
    }

    private ModelAndView page(Caller caller, TokenForm form) {
        Set<String> own = caller.tables();
        List<Derived> derived = warehouse.visibleTo(caller);
        Set<String> offered = new TreeSet<>(own == null ? Set.of() : own);
        Stream.concat(tables.all().stream().map(Table::name), derived.stream().map(Derived::name))
                .filter(caller::sees)
                .forEach(offered::add);
        return new ModelAndView("admin/tokens")
                .addObject("tokens", tokens.list(caller))
                .addObject("lastAdmin", tokens.lastAdmin(caller).orElse(null))
                .addObject("configuredAdmin", tokens.hasConfiguredAdmin())
                .addObject("draft", form)
                .addObject("attempt", UUID.randomUUID())
                .addObject("roles", Role.values())
                .addObject("offeredTables", offered)
                .addObject(
                        "derivedKinds",
                        derived.stream()
                                .collect(groupingBy(
                                        Derived::name,
                                        mapping(one -> one.ref().kind().word(), toList()))))
                .addObject("namesOthers", own == null || own.stream().anyMatch(entry -> entry.endsWith("*")))
                .addObject(
                        "offeredDays",
                        OFFERED_DAYS.stream()
                                .filter(days -> caller.mayGrantUntil(TokenForm.inDays(days)))
                                .toList())
                .addObject("now", Instant.now());
    }
}

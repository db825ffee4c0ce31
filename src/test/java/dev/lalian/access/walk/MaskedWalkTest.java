package dev.lalian.access.walk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.AdminSession;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.UriComponentsBuilder;

/** Walks every route of the API and every page, and looks for values that masks should have kept from the token. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(OutputCaptureExtension.class)
class MaskedWalkTest extends ServiceTest {
    @Autowired
    @Qualifier("requestMappingHandlerMapping")
    private RequestMappingHandlerMapping routes;

    private PlantedWarehouse warehouse;
    private List<WalkedCall> calls;
    private Path scratch;

    private record Step(WalkedCall call, int status, List<AnswerText> told) {}

    private record Finding(String secret, String format, WalkedCall call) {}

    @BeforeAll
    void plant(@TempDir Path folder) throws IOException {
        scratch = folder.resolve("answer");
        warehouse = new PlantedWarehouse(api, newTableName());
        calls = WalkedCall.all(warehouse);
    }

    @Test
    void theWalkMeetsEveryRouteAndPage() throws Exception {
        Set<String> met = new HashSet<>();
        for (WalkedCall call : calls) {
            met.add(routeOf(call));
        }
        List<String> served = new ArrayList<>();
        routes.getHandlerMethods().forEach((route, handler) -> {
            if (handler.getBeanType().getName().matches("dev\\.lalian\\.(?!web\\.Probe).*")) {
                route.getPatternValues().forEach(pattern -> served.add(pattern + " " + handler));
            }
        });
        assertThat(served)
                .filteredOn(route -> !met.contains(route))
                .as("Add a call of each to walked-calls.txt")
                .isEmpty();

        anonymous
                .atRoot()
                .get("/v3/api-docs")
                .ok()
                .json()
                .required("paths")
                .forEachEntry((path, operations) -> operations
                        .propertyNames()
                        .forEach(method -> assertThat(calls)
                                .as("%s %s", method, path)
                                .anyMatch(call -> call.method().equalsIgnoreCase(method)
                                        && call.path().matches(path.replaceAll("\\{\\w+}", "[^/]+")))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"reader", "loader", "admin"})
    void aMaskedTokenFindsNothing(String role, CapturedOutput log) throws IOException {
        List<Step> steps = walk(role, false, warehouse.everyName());

        assertThat(findings(steps)).isEmpty();
        assertThat(steps)
                .filteredOn(step -> step.status() == 200)
                .as("A walk of refusals would prove little")
                .hasSizeGreaterThan(steps.size() / 2);
        assertThat(log.getAll()).doesNotContain(warehouse.secrets());
    }

    @Test
    void anUnmaskedTokenFindsEverythingInEveryFormat() throws IOException {
        List<Step> steps = walk("admin", true, warehouse.everyName());
        List<Finding> found = findings(steps);

        assertThat(steps)
                .filteredOn(step -> step.call().fails() != step.status() >= 400)
                .map(step -> step.status() + " " + step.call())
                .isEmpty();
        assertThat(found).map(Finding::secret).containsAll(warehouse.secrets());
        assertThat(found).map(Finding::format).contains("json", "ndjson", "csv", "parquet", "sheet", "html", "cursor");
    }

    @Test
    void aTokenForWhatIsDerivedReadsItAndNeverLearnsOfItsTable() throws IOException {
        String table = warehouse.fill("$users");
        List<Step> steps = walk("admin", false, warehouse.fill("$view\", \"$summary\", \"$report"));

        assertThat(findings(steps)).isEmpty();
        assertThat(steps)
                .filteredOn(step -> !step.call().toString().contains(table))
                .filteredOn(step ->
                        step.told().stream().anyMatch(told -> told.text().contains(table)))
                .map(Step::call)
                .isEmpty();
        assertThat(steps)
                .filteredOn(step -> !step.call().fails() && step.call().method().equals("GET"))
                .filteredOn(step -> step.call().path().matches("/admin/(views|summaries|reports)/.*(?<!/change)"))
                .isNotEmpty()
                .filteredOn(step -> step.status() != 200)
                .map(Step::call)
                .isEmpty();
    }

    private List<Step> walk(String role, boolean unmasked, String tables) throws IOException {
        String token = api.post(
                        "/tokens",
                        "{\"name\": \"walker\", \"role\": \"%s\", \"unmasked\": %s, \"tables\": [\"%s\"]}"
                                .formatted(role, unmasked, tables))
                .ok()
                .fields("token");
        Api program = anonymous.atRoot().as(token);
        Api browser = anonymous
                .atRoot()
                .withHeader("Cookie", AdminSession.signIn(anonymous, token).cookie())
                .withHeader("Sec-Fetch-Site", "same-origin");
        List<Step> steps = new ArrayList<>();
        for (WalkedCall call : calls) {
            Answer answer = (call.isPage() ? browser : program)
                    .withHeader("Content-Type", call.contentType())
                    .send(call.method(), call.address(), BodyPublishers.ofString(call.body()));
            assertThat(answer.status()).as(answer::toString).isLessThan(500);
            steps.add(new Step(call, answer.status(), AnswerText.of(answer, scratch)));
        }
        return steps;
    }

    private List<Finding> findings(List<Step> steps) {
        List<Finding> found = new ArrayList<>();
        for (Step step : steps) {
            for (AnswerText told : step.told()) {
                warehouse.secrets().stream()
                        .filter(told.text()::contains)
                        .forEach(secret -> found.add(new Finding(secret, told.format(), step.call())));
            }
        }
        return found;
    }

    /** The pattern and the handler that serve a call. */
    private String routeOf(WalkedCall call) throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest(call.method(), call.path());
        request.setServletPath(call.path());
        request.setContentType(call.contentType());
        UriComponentsBuilder.fromUriString(call.address())
                .query(call.isForm() ? call.body() : "")
                .build()
                .getQueryParams()
                .keySet()
                .forEach(name -> request.setParameter(name, name.equals("format") ? "xlsx" : ""));
        ServletRequestPathUtils.parseAndCache(request);
        HandlerExecutionChain found = routes.getHandler(request);
        assertThat(found).as("%s", call).isNotNull();
        return request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) + " " + found.getHandler();
    }
}

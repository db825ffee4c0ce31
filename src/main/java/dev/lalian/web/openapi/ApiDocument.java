package dev.lalian.web.openapi;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refuses;
import dev.lalian.web.problem.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.customizers.ParameterCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** What the OpenAPI document says beyond the handlers' own annotations. */
@Configuration(proxyBeanMethods = false)
class ApiDocument implements WebMvcConfigurer {
    private static final String BEARER = "bearer";
    private static final Set<ErrorCode> OF_ANY_CALL = Set.of(
            ErrorCode.INVALID_REQUEST,
            ErrorCode.UNAUTHENTICATED,
            ErrorCode.FORBIDDEN,
            ErrorCode.INTERNAL,
            ErrorCode.BUSY,
            ErrorCode.DATABASE_UNAVAILABLE);

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addRedirectViewController("/", "/swagger-ui.html");
    }

    @Bean
    OpenAPI openApi() {
        Info info = new Info().title("Lalian").version("1").description("""
            Zipper tables (SCD type 2 history) in PostgreSQL, kept from daily extracts.

            Every finished call answers 200. A call that failed changed no table, and answers \
            `application/problem+json` with a stable `code`. Unknown query parameters and JSON fields are refused.""");
        SecurityScheme bearer = new SecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme(BEARER)
                .description("The admin token, or one from `POST /api/v1/tokens`.");
        return new OpenAPI()
                .info(info)
                .addServersItem(new Server().url("/"))
                .components(new Components().addSecuritySchemes(BEARER, bearer))
                .addSecurityItem(new SecurityRequirement().addList(BEARER));
    }

    @Bean
    OpenApiCustomizer problemSchema() {
        return document ->
                ModelConverters.getInstance(true).readAll(Problem.class).forEach(document::schema);
    }

    @Bean
    OperationCustomizer errorResponses() {
        return ApiDocument::addErrorResponses;
    }

    @Bean
    ParameterCustomizer pathParameters() {
        return (parameter, argument) -> {
            if (parameter != null && parameter.getDescription() == null && "path".equals(parameter.getIn())) {
                boolean id = parameter.getName().equals("id");
                parameter.description(
                        id
                                ? "The id, as its receipt or listing gives it."
                                : "The name of the " + parameter.getName() + ".");
            }
            return parameter;
        };
    }

    /** A parameter is left out, never null. A generator would give one that can be null a type of its own. */
    @Bean
    OpenApiCustomizer parametersAreNeverNull() {
        return document -> operations(document)
                .filter(operation -> operation.getParameters() != null)
                .flatMap(operation -> operation.getParameters().stream())
                .map(Parameter::getSchema)
                .forEach(ApiDocument::removeNullType);
    }

    /** Schemas allow unknown fields, so an answer can fit two of them, and a client that is told oneOf would refuse it. */
    @Bean
    OpenApiCustomizer alternativeAnswersAreAnyOf() {
        return document -> operations(document)
                .flatMap(operation -> operation.getResponses().values().stream())
                .map(ApiResponse::getContent)
                .filter(Objects::nonNull)
                .flatMap(content -> content.values().stream())
                .forEach(answer -> makeAnyOf(answer.getSchema()));
    }

    private static Stream<Operation> operations(OpenAPI document) {
        return document.getPaths().values().stream().flatMap(path -> path.readOperations().stream());
    }

    private static void makeAnyOf(@Nullable Schema<?> schema) {
        if (schema != null && schema.getOneOf() != null) {
            schema.anyOf(schema.getOneOf()).oneOf(null);
        }
    }

    private static void removeNullType(Schema<?> schema) {
        if (schema.getTypes() != null && schema.getTypes().contains("null")) {
            schema.getTypes().remove("null");
        }
    }

    private static Operation addErrorResponses(Operation operation, HandlerMethod handler) {
        codesOf(handler).stream()
                .collect(groupingBy(ErrorCode::status, TreeMap::new, mapping(ApiDocument::describe, joining("\n\n"))))
                .forEach((status, description) ->
                        operation.getResponses().addApiResponse(status.toString(), problemResponse(description)));
        return operation;
    }

    private static Set<ErrorCode> codesOf(HandlerMethod handler) {
        Set<ErrorCode> codes = EnumSet.copyOf(OF_ANY_CALL);
        Refuses listed = handler.getMethodAnnotation(Refuses.class);
        if (listed != null) {
            codes.addAll(List.of(listed.value()));
        }
        for (var parameter : handler.getMethodParameters()) {
            if (parameter.hasParameterAnnotation(PathVariable.class)) {
                codes.add(ErrorCode.NOT_FOUND);
            }
            if (parameter.hasParameterAnnotation(RequestBody.class)) {
                codes.addAll(List.of(ErrorCode.LIMIT_EXCEEDED, ErrorCode.UNSUPPORTED_FORMAT));
            }
        }
        return codes;
    }

    private static ApiResponse problemResponse(String description) {
        MediaType problem = new MediaType().schema(new Schema<>().$ref(Problem.class.getSimpleName()));
        return new ApiResponse()
                .description(description)
                .content(new Content().addMediaType("application/problem+json", problem));
    }

    private static String describe(ErrorCode code) {
        String meaning = switch (code) {
            case INVALID_REQUEST -> "a parameter or field is unknown, missing or malformed.";
            case INVALID_DEFINITION -> "the definition breaks a rule.";
            case UNAUTHENTICATED -> "the token is missing, unknown, revoked or expired.";
            case FORBIDDEN -> "the token's role or tables do not allow this.";
            case NOT_FOUND -> "something that the call names does not exist.";
            case METHOD_NOT_ALLOWED -> "the path does not take this method.";
            case LOAD_CANCELLED -> "the load was withdrawn while it waited or ran.";
            case LOAD_EXISTS -> "another load holds this date and batch.";
            case LOAD_GAP -> "the load would leave days without a load.";
            case CHECK_FAILED -> "the load fails a check, and is held; `load` is its id, and `checks` says why";
            case TOO_MANY_DELETES -> "a full load would delete more keys than allowed.";
            case DEFINITION_CONFLICT -> "the change does not fit the table's history.";
            case EXTRACT_EXPIRED -> "a stored extract that is needed is past its retention.";
            case TABLE_CHANGED -> "the table is no longer at the given revision.";
            case CURSOR_MOVED -> "the newest load has another cursor than `afterCursor`.";
            case LIMIT_EXCEEDED -> "the input is past a size limit.";
            case UNSUPPORTED_FORMAT -> "the content type, or the type asked for, is not served.";
            case INVALID_EXTRACT -> "the extract has faults, listed in `errors`.";
            case DUPLICATE_KEY -> "the extract has different rows for one key.";
            case INTERNAL -> "the service failed; `detail` has an id to find in its log.";
            case BUSY -> "a lock or connection was not free in time; retry after `Retry-After` seconds.";
            case DATABASE_UNAVAILABLE -> "the database cannot serve; retry after `Retry-After` seconds.";
        };
        return "`" + code + "`: " + meaning;
    }
}

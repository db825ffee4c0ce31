server:
  address: 127.0.0.1
  port: 8080
  max-http-request-header-size: 64KB
  servlet:
    session:
      timeout: 8h
      tracking-modes: cookie
      cookie:
        name: lalian-session
        http-only: true
        same-site: lax
  tomcat:
    # A client that is still uploading reads its refusal only if the rest of the body is taken from it.
    max-swallow-size: -1
    # Also the time for which a client may read nothing of its answer.
    connection-timeout: 60s
    max-keep-alive-requests: -1
    relaxed-query-chars: ['"', '<', '>', '[', '\', ']', '^', '`', '{', '|', '}']
spring:
  application:
    name: lalian
  main:
    banner-mode: off
  autoconfigure:
    exclude:
      - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
      - org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
  messages:
    basename: i18n/admin,i18n/alerts,i18n/change,i18n/reading,i18n/refusals,i18n/setup
    fallback-to-system-locale: false
  thymeleaf:
    servlet:
      # A page that fails must not be sent in part.
      produce-partial-output-while-processing: false
  web:
    resources:
      cache:
        cachecontrol:
          no-cache: true
  flyway:
    schemas: lalian
  datasource:
    hikari:
      # Long work can take 36: 8 writers, 4 extracts being stored, 8 exports, 8 pages, 4 of lookups, 4 summaries.
      maximum-pool-size: 40
      minimum-idle: 4
      connection-timeout: 10000
      data-source-properties:
        ApplicationName: lalian
        tcpKeepAlive: true
        # Of several hosts in the URL, so that new connections follow a failover.
        targetServerType: preferPrimary
        # The detail of a server error quotes row values, which must stay out of the log.
        logServerErrorDetail: false
  # Extracts are streamed from the raw body, whatever content type they are sent with.
  servlet:
    multipart:
      enabled: false
  mvc:
    formcontent:
      filter:
        enabled: false
management:
  endpoints:
    web:
      exposure:
        include: health,prometheus
springdoc:
  paths-to-match: /api/v1/**
  default-produces-media-type: application/json
  writer-with-order-by-keys: true
  api-docs:
    enabled: true
  swagger-ui:
    enabled: true
    disable-swagger-default-url: true
logging:
  level:
    io.zonky.test: warn
    # When a rollback fails too, it logs the first failure, which may quote a row.
    org.springframework.transaction.support.TransactionTemplate: "off"
    org.springframework.web.servlet.PageNotFound: error
    # Tomcat quotes a malformed request, which may hold a token or row values.
    org.apache.coyote.http11.Http11Processor: warn

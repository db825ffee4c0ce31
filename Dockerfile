FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home lalian \
    && install -d -o lalian -g lalian -m 700 /data
COPY --from=build /build/target/lalian.jar /opt/lalian.jar
COPY lalian /usr/local/bin/lalian
USER 10001
ENV SERVER_ADDRESS=0.0.0.0 SERVER_PORT=8080 LALIAN_DATA_DIR=/data LALIAN_JAR=/opt/lalian.jar
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=15s --start-period=60s \
    CMD curl --fail --silent --output /dev/null "http://127.0.0.1:${SERVER_PORT}/actuator/health" || exit 1
ENTRYPOINT ["java", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/lalian.jar"]

package dev.lalian.client.http;

import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.util.Timeout;

/** How the HTTP library is set up. */
final class HttpConnections {
    private HttpConnections() {}

    static CloseableHttpClient open() {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        // Made when it is needed, since reading the trusted certificates takes as long as a short
                        // command.
                        .setTlsSocketStrategy((socket, host, port, attachment, context) ->
                                DefaultClientTlsStrategy.createSystemDefault()
                                        .upgrade(socket, host, port, attachment, context))
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.ofSeconds(10))
                                .build())
                        // Keepalives end a slow call whose service has vanished with its machine.
                        .setDefaultSocketConfig(SocketConfig.custom()
                                .setSoKeepAlive(true)
                                .setTcpKeepIdle(60)
                                .setTcpKeepInterval(10)
                                .build())
                        .build())
                .disableAutomaticRetries()
                // A redirect could take the token elsewhere, or turn a POST into a GET that succeeds.
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }
}

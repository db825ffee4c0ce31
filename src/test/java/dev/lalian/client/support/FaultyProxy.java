package dev.lalian.client.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/** Passes connections on to a port of this machine, and breaks one where a test wants it. */
public final class FaultyProxy implements AutoCloseable {
    private record Cut(String request, long answerBytes, Runnable before) {}

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicReference<Cut> planned = new AtomicReference<>();

    public FaultyProxy(int target) throws IOException {
        inBackground(() -> {
            while (true) {
                connect(listener.accept(), new Socket(InetAddress.getLoopbackAddress(), target));
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    /** The next request that has this text arrives, and its connection breaks after so many bytes of the answer. */
    public void cutAnswer(String request, long answerBytes) {
        cutAnswer(request, answerBytes, () -> {});
    }

    /** The same, with something that happens while the client waits for the rest. */
    public void cutAnswer(String request, long answerBytes, Runnable before) {
        planned.set(new Cut(request, answerBytes, before));
    }

    private void connect(Socket client, Socket server) {
        sockets.addAll(List.of(client, server));
        AtomicReference<Cut> cut = new AtomicReference<>();
        inBackground(() -> {
            try (client;
                    server) {
                byte[] bytes = new byte[65536];
                for (int count; (count = client.getInputStream().read(bytes)) > 0; ) {
                    Cut next = planned.get();
                    if (next != null
                            && new String(bytes, 0, count, ISO_8859_1).contains(next.request())
                            && planned.compareAndSet(next, null)) {
                        cut.set(next);
                    }
                    server.getOutputStream().write(bytes, 0, count);
                }
            }
        });
        inBackground(() -> {
            try (client;
                    server) {
                byte[] bytes = new byte[65536];
                long passed = 0;
                for (int count; (count = server.getInputStream().read(bytes)) > 0; ) {
                    Cut due = cut.get();
                    if (due != null && passed + count > due.answerBytes()) {
                        client.getOutputStream().write(bytes, 0, (int) (due.answerBytes() - passed));
                        due.before().run();
                        return;
                    }
                    passed += due == null ? 0 : count;
                    client.getOutputStream().write(bytes, 0, count);
                }
            }
        });
    }

    private interface Transfer {
        void run() throws IOException;
    }

    private static void inBackground(Transfer transfer) {
        Thread thread = new Thread(() -> {
            try {
                transfer.run();
            } catch (IOException closed) {
                // One side has gone, which ends the transfer.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}

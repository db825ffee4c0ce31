package dev.lalian.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session of the pages, without a browser. */
public record AdminSession(Api pages, String cookie, String csrfToken) {
    private static final Pattern CSRF_FIELD = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    public static AdminSession signIn(Api anonymous, String token) {
        Api pages = anonymous.atRoot();
        Answer form = pages.get("/admin/sign-in").ok();
        Answer signedIn =
                new AdminSession(pages, cookieOf(form), csrfTokenOf(form)).submit("/admin/sign-in", "token=" + token);
        String cookie = cookieOf(signedIn);
        return new AdminSession(
                pages,
                cookie,
                csrfTokenOf(pages.withHeader("Cookie", cookie)
                        .get("/admin/rollbacks")
                        .ok()));
    }

    public Answer submit(String path, String fields) {
        return pages.withHeader("Cookie", cookie)
                .post(path, "application/x-www-form-urlencoded", "_csrf=" + csrfToken + "&" + fields);
    }

    private static String cookieOf(Answer answer) {
        assertThat(answer.header("Set-Cookie")).as(answer::toString).isNotNull();
        return answer.header("Set-Cookie").split(";", 2)[0];
    }

    private static String csrfTokenOf(Answer page) {
        Matcher field = CSRF_FIELD.matcher(page.text());
        assertThat(field.find()).as(page::toString).isTrue();
        return field.group(1);
    }
}

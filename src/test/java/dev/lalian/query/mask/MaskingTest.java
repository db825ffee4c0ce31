package dev.lalian.query.mask;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;

/** People with a column under each mask, and a token that sees the masks. */
abstract class MaskingTest extends ServiceTest {
    static final String PEOPLE = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "phone", "type": "text", "mask": "partial"},
              {"name": "pay", "type": "decimal", "mask": "hide"}, {"name": "zip", "type": "integer", "mask": "hash"},
              {"name": "city", "type": "text"}, {"name": "joined", "type": "date"}]}""";
    static final String UNMASKED_PEOPLE = PEOPLE.replaceAll(", \"mask\": \"\\w+\"", "");
    static final String HEADER = "id,phone,pay,zip,city,joined";
    static final String[] SECRETS = {
        "13800005678", "13899995678", "13811115678", "7654.321", "8765.432", "310012345", "710054321"
    };

    Api masked;
    String maskedToken;

    @BeforeEach
    void makeToken() {
        maskedToken = api.post("/tokens", "{\"name\": \"analyst\", \"role\": \"admin\", \"unmasked\": false}")
                .ok()
                .fields("token");
        masked = api.as(maskedToken);
    }

    /** On the second day, the first key's phone and pay change to others with the same masks. */
    TableUnderTest people(String definition) {
        TableUnderTest people = newTable(definition);
        people.delta(
                        1,
                        HEADER,
                        "1,13800005678,7654.321,310012345,York,2024-01-01",
                        "2,13811115678,1,710054321,York,2024-01-01",
                        "3,,,,Bath,2024-01-02")
                .ok();
        people.delta(2, HEADER, "1,13899995678,8765.432,310012345,York,2024-01-01")
                .ok();
        return people;
    }

    /** By the JDK's HMAC, with the installation's key. */
    String hash(String text) {
        byte[] key = jdbc.sql("SELECT inner_pad FROM mask_key")
                .query((row, number) -> row.getBytes(1))
                .single();
        assertThat(key).hasSize(64);
        for (int index = 0; index < key.length; index++) {
            key[index] ^= 0x36;
        }
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(StandardCharsets.UTF_8)), 0, 16);
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(missing);
        }
    }

    List<String> column(String query) {
        return jdbc.sql(query).query(String.class).list();
    }
}

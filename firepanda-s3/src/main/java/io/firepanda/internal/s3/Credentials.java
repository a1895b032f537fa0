package io.firepanda.internal.s3;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.io.http.NetworkScope;
import io.firepanda.internal.io.http.Request;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;

/**
 * Who requests are signed as. A signed request shows the key's id and the session token to whoever gets it. So the host's
 * credentials, which are those that it set and those of its environment, go only to the endpoint that the host chose.
 *
 * @param isRedirected whether SQL has chosen another endpoint
 */
record Credentials(
        @Nullable String keyId,
        @Nullable String secret,
        @Nullable String token,
        boolean isRedirected) implements NetworkScope.Question<AwsCredentialsProvider> {
    /** Made only when it is needed. It renews temporary credentials as they are used, on no thread of its own. */
    private static final class Environment {
        static final AwsCredentialsProvider PROVIDER =
                DefaultCredentialsProvider.builder().build();
    }

    static Credentials of(NetworkSettings settings) {
        boolean isRedirected = !Objects.equals(Endpoint.uri(settings.options()), Endpoint.uri(settings.hostOptions()));
        Map<String, String> usable = new HashMap<>(settings.options());
        if (isRedirected) {
            settings.hostOptions().forEach(usable::remove);
        }
        String keyId = usable.get("s3_access_key_id");
        String secret = usable.get("s3_secret_access_key");
        String token = usable.get("s3_session_token");
        if ((keyId == null) != (secret == null) || (token != null && keyId == null)) {
            throw new BindingException("Credentials for S3 need both s3_access_key_id and s3_secret_access_key");
        } else if (Stream.of(keyId, token).anyMatch(sent -> sent != null && !sent.matches("\\p{Graph}+"))) {
            // The JDK's error for such a header would print it.
            throw new BindingException("s3_access_key_id and s3_session_token must be printable ASCII, with no space");
        }
        return new Credentials(keyId, secret, token, isRedirected);
    }

    /** Without any credentials, requests go unsigned, which a public bucket allows. */
    @Override
    public AwsCredentialsProvider ask() throws IOException {
        if (keyId != null) {
            return StaticCredentialsProvider.create(
                    token == null
                            ? AwsBasicCredentials.create(keyId, secret)
                            : AwsSessionCredentials.create(keyId, secret, token));
        }
        return isRedirected ? AnonymousCredentialsProvider.create() : Request.call(Credentials::ofEnvironment);
    }

    private static AwsCredentialsProvider ofEnvironment() {
        try {
            Environment.PROVIDER.resolveCredentials();
            return Environment.PROVIDER;
        } catch (SdkClientException hasNone) {
            return AnonymousCredentialsProvider.create();
        }
    }

    @Override
    public String toString() {
        return "Credentials";
    }
}

package io.firepanda.internal.s3;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.io.http.Request;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Where requests go. Null leaves the choice to the SDK. */
record Endpoint(@Nullable URI uri, @Nullable String region, boolean isPathStyle) {
    private static final int MAX_CLIENTS = 16;

    /** A client is slow to build. It has no thread, connection or credentials, so one that is dropped needs no closing. */
    private static final Map<Endpoint, S3Client> CLIENTS = new LinkedHashMap<>(MAX_CLIENTS, 0.75f, true);

    static Endpoint of(NetworkSettings settings) {
        Map<String, String> options = settings.options();
        String region = options.get("s3_region");
        String style = Identifiers.fold(options.getOrDefault("s3_url_style", "vhost"));
        // The region becomes a part of a host's name, and must not be able to name another host.
        if (region != null && !region.matches("[a-zA-Z0-9-]+")) {
            throw new BindingException("The setting s3_region must be the name of a region, such as eu-west-1");
        } else if (!style.equals("vhost") && !style.equals("path")) {
            throw new BindingException("The setting s3_url_style must be vhost or path");
        }
        return new Endpoint(uri(options), region, style.equals("path"));
    }

    /** What {@code s3_endpoint} and {@code s3_use_ssl} stand for, or null if no endpoint is set. */
    static @Nullable URI uri(Map<String, String> options) {
        String endpoint = options.get("s3_endpoint");
        if (endpoint == null) {
            return null;
        }
        String scheme = switch (Identifiers.fold(options.getOrDefault("s3_use_ssl", "true"))) {
            case "true", "1" -> "https://";
            case "false", "0" -> "http://";
            default -> throw new BindingException("The setting s3_use_ssl must be true or false");
        };
        try {
            URI uri = new URI(endpoint.contains("://") ? endpoint : scheme + endpoint);
            if (uri.getHost() != null
                    && uri.getPort() <= 0xFFFF
                    && uri.toString().matches("https?://[^@?#]*")) {
                return uri;
            }
        } catch (URISyntaxException ignored) {
            // Its message would repeat the setting, with any password in it.
        }
        throw new BindingException(
                "The setting s3_endpoint must be a host with an optional port, such as localhost:9000");
    }

    /** Finding the default region may ask the network, so this is for a request's thread, and holds no lock meanwhile. */
    S3Client client() {
        synchronized (CLIENTS) {
            S3Client known = CLIENTS.get(this);
            if (known != null) {
                return known;
            }
        }
        S3Client client = build();
        synchronized (CLIENTS) {
            CLIENTS.put(this, client);
            if (CLIENTS.size() > MAX_CLIENTS) {
                CLIENTS.remove(CLIENTS.keySet().iterator().next());
            }
        }
        return client;
    }

    private S3Client build() {
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Request.TIMEOUT)
                        .socketTimeout(Request.TIMEOUT)
                        .build())
                .region(region != null ? Region.of(region) : defaultRegion())
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .overrideConfiguration(override -> override.retryStrategy(AwsRetryStrategy.doNotRetry()))
                // Many stores other than Amazon's know neither trailing checksums nor chunked signatures.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .forcePathStyle(isPathStyle);
        return (uri == null ? builder : builder.endpointOverride(uri)).build();
    }

    private static Region defaultRegion() {
        try {
            return new DefaultAwsRegionProviderChain().getRegion();
        } catch (SdkClientException noneIsConfigured) {
            return Region.US_EAST_1;
        }
    }
}

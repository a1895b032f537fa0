package io.firepanda.internal.io.http;

import java.io.IOException;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse.ResponseInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the status and headers of a response say of a file. */
record HttpAnswer(int status, HttpHeaders headers) {
    static final long UNKNOWN = -1;

    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes[ =](\\d{1,18})-\\d+/(?:(\\d{1,18})|\\*)");

    /** A date has whole seconds, so one that is younger than this may yet be that of another content too. */
    private static final Duration SETTLED = Duration.ofSeconds(2);

    HttpAnswer(ResponseInfo response) {
        this(response.statusCode(), response.headers());
    }

    boolean isMissing() {
        return status == 404 || status == 410;
    }

    boolean isPastEnd() {
        return status == 416;
    }

    boolean isPartial() {
        return status == 206;
    }

    void requireContent() throws IOException {
        if (status / 100 == 3) {
            throw Request.failure(status, ". At most four redirects are followed, to https or from http to http");
        } else if (status != 200 && !isPartial()) {
            throw Request.failure(status, "");
        }
    }

    /** Where in the file the body begins. */
    long start() throws IOException {
        return isPartial() ? Long.parseLong(range().group(1)) : 0;
    }

    /** That of the whole file, or {@link #UNKNOWN}. */
    long size() throws IOException {
        if (!isPartial()) {
            return headers.firstValueAsLong("Content-Length").orElse(UNKNOWN);
        }
        String total = range().group(2);
        return total == null ? UNKNOWN : Long.parseLong(total);
    }

    private Matcher range() throws IOException {
        Matcher range =
                CONTENT_RANGE.matcher(headers.firstValue("Content-Range").orElse(""));
        if (!range.matches()) {
            throw new PermanentFailure("the server's Content-Range is not valid");
        }
        return range;
    }

    /** What tells this content from the next; empty if nothing does. A weak ETag may be that of several contents. */
    String validator() {
        return headers.firstValue("ETag")
                .filter(tag -> !tag.startsWith("W/"))
                .or(() -> time("Last-Modified")
                        .filter(modified ->
                                !modified.plus(SETTLED).isAfter(time("Date").orElseGet(Instant::now)))
                        .map(Instant::toString))
                .orElse("");
    }

    Instant modified() {
        return time("Last-Modified").orElse(Instant.EPOCH);
    }

    private Optional<Instant> time(String header) {
        try {
            return headers.firstValue(header)
                    .map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}

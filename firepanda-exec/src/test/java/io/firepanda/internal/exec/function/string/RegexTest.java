package io.firepanda.internal.exec.function.string;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.firepanda.internal.exec.function.string.Backtracker.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares {@link Regex} with RE2/J used directly. For a longer run, set {@code -Dpatterns} and {@code -Dseed}. */
class RegexTest {
    private static final int TEXTS_PER_PATTERN = 8;
    private static final int[] FLAGS = {0, 0, 0, Pattern.CASE_INSENSITIVE, Pattern.DOTALL};

    @Test
    void agreesWithRe2OnRandomPatterns() {
        Random random = new Random(Long.getLong("seed", 1));
        RandomPatterns source = new RandomPatterns(random);
        int patterns = Integer.getInteger("patterns", 3000);
        int translated = 0;
        for (int count = 0; count < patterns; count++) {
            Pattern pattern = nextValid(source, FLAGS[random.nextInt(FLAGS.length)]);
            translated += RegexTranslator.translate(pattern) == null ? 0 : 1;
            Regex regex = new Regex(pattern, "", true);
            for (int text = 0; text < TEXTS_PER_PATTERN; text++) {
                assertAgrees(regex, pattern, source.text(), source.text());
            }
        }
        assertThat(translated).isBetween(patterns * 3 / 4, patterns - 1);
    }

    @Test
    void ordinaryPatternsNeedNoFallback() {
        String text = "https://example.com/" + "some/päge/".repeat(500) + "17";
        for (String pattern :
                List.of("^https?://([^/]+)/.*$", "päge/1.*7$", "(?i)(x|PÄGE).*?7\\b", "(\\pL+/)+\\d{2}")) {
            assertThat(backtrack(pattern, text)).as(pattern).isEqualTo(Outcome.FOUND);
        }
        assertThat(backtrack("(.*)\\.org", text)).isEqualTo(Outcome.NOT_FOUND);
    }

    @Test
    void re2TakesOverWhenTheWorkOrTheStackRunsOut() {
        String[][] cases = {
            {"(a|aa)+b|é", "é😀é" + "a".repeat(60) + "😀aabé"},
            {"^(?:(a)|ab|b)*$", "ab".repeat(10) + "a".repeat(20_000)},
            {"a.*b.*c", "ab".repeat(500)}
        };
        for (String[] each : cases) {
            assertThat(backtrack(each[0], each[1].replace("é", ""))).isEqualTo(Outcome.GAVE_UP);
            Pattern pattern = Pattern.compile(each[0]);
            assertAgrees(new Regex(pattern, "", true), pattern, each[1], "é");
        }
    }

    @Test
    void answersStayTheSameAsTheBacktrackerComesAndGoes() {
        Pattern pattern = Pattern.compile("(a|aa)+b|é");
        Regex regex = new Regex(pattern, "", false);
        for (int count = 0; count < 300; count++) {
            assertAgrees(regex, pattern, count % 10 == 0 ? "éaab" : "a".repeat(30) + "é", "");
        }
    }

    @Test
    void declinesWhatItCannotMatchAsRe2Does() {
        for (String pattern : List.of(
                "(a*)*",
                "(|a)+",
                "a(?i)b",
                "\\Qa\\E",
                "\\101",
                "a{01}",
                "[+-[:alpha:]]",
                "[+-[:alpha:]",
                "(ab){500}",
                "(?U)a*")) {
            assertThat(RegexTranslator.translate(Pattern.compile(pattern)))
                    .as(pattern)
                    .isNull();
        }
    }

    private static Pattern nextValid(RandomPatterns source, int flags) {
        try {
            return Pattern.compile(source.pattern(), flags);
        } catch (PatternSyntaxException e) {
            return nextValid(source, flags);
        }
    }

    private static Outcome backtrack(String source, String text) {
        Pattern pattern = Pattern.compile(source);
        Backtracker backtracker = new Backtracker(RegexTranslator.translate(pattern), pattern.groupCount());
        backtracker.reset(text.getBytes(UTF_8), 0, bytes(text));
        return backtracker.find(0);
    }

    /** The text lies between two copies of a neighbour, which must make no difference. */
    private static void assertAgrees(Regex regex, Pattern pattern, String text, String neighbour) {
        byte[] data = (neighbour + text + neighbour).getBytes(UTF_8);
        int start = bytes(neighbour);
        int end = data.length - start;
        List<Object> actual = new ArrayList<>(List.of(regex.on(data, start, end).matchesWhole()));
        for (boolean found = regex.on(data, start, end).find(); found; found = regex.findNext()) {
            actual.add(bounds(regex, pattern, start));
        }
        actual.add(
                regex.on(data, start, end).find(start + bytes(text.substring(0, middle(text))))
                        ? bounds(regex, pattern, start)
                        : List.of());
        assertThat(actual)
                .as("/%s/ with flags %d in '%s'", pattern, pattern.flags(), text)
                .isEqualTo(expected(pattern, text));
    }

    /** Whether all of the text matches, then each match, then the first match in its second half. */
    private static List<Object> expected(Pattern pattern, String text) {
        List<Object> expected = new ArrayList<>(List.of(pattern.matches(text)));
        Matcher matcher = Re2Search.prepare(pattern).matcher(text);
        for (int at = 0; at <= text.length() && matcher.find(at); ) {
            expected.add(bounds(matcher, pattern, text));
            at = matcher.end();
            if (at == matcher.start()) {
                at += at < text.length() ? Character.charCount(text.codePointAt(at)) : 1;
            }
        }
        expected.add(matcher.find(middle(text)) ? bounds(matcher, pattern, text) : List.of());
        return expected;
    }

    private static List<Integer> bounds(Regex match, Pattern pattern, int origin) {
        List<Integer> bounds = new ArrayList<>();
        for (int group = 0; group <= pattern.groupCount(); group++) {
            bounds.add(match.start(group) < 0 ? -1 : match.start(group) - origin);
            bounds.add(match.end(group) < 0 ? -1 : match.end(group) - origin);
        }
        return bounds;
    }

    private static List<Integer> bounds(Matcher match, Pattern pattern, String text) {
        List<Integer> bounds = new ArrayList<>();
        for (int group = 0; group <= pattern.groupCount(); group++) {
            bounds.add(match.start(group) < 0 ? -1 : bytes(text.substring(0, match.start(group))));
            bounds.add(match.end(group) < 0 ? -1 : bytes(text.substring(0, match.end(group))));
        }
        return bounds;
    }

    private static int middle(String text) {
        return text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}

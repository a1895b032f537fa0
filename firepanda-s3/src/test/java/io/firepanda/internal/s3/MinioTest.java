package io.firepanda.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.FileAccessException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The contract against a MinIO on loopback, as {@code .ci/object-storage} starts one. */
@EnabledIfSystemProperty(named = "firepanda.minio", matches = "127\\.0\\.0\\.1:\\d+")
class MinioTest extends S3Contract {
    MinioTest() throws IOException {
        super(Integer.parseInt(System.getProperty("firepanda.minio").replaceFirst(".*:", "")));
    }

    @Override
    int pageKeys() {
        return 1000;
    }

    @Override
    double scaleFactor() {
        return 0.05;
    }

    @Test
    void aWrongSecretIsRefusedOnceAndNotShown() {
        put("t.csv", "n\n1\n");
        assertThat(rows("FROM " + url("t.csv"))).containsExactly("1");
        fp.execute("SET s3_secret_access_key = 'hush-hush'");
        proxy.requests.clear();
        assertThatThrownBy(() -> rows("FROM " + url("t.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("403")
                .hasMessageNotContaining("hush")
                .hasMessageNotContaining(KEY_ID);
        assertThat(proxy.requests).hasSize(1);
    }

    @Test
    void aMissingBucketIsNamed() {
        assertThatThrownBy(() -> rows("FROM 's3://absent/t.csv'"))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("NoSuchBucket");
    }
}

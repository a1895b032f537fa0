package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DeltaOptions;
import io.firepanda.Firepanda;
import io.firepanda.FrameComparison;
import io.firepanda.LazyFrame;
import io.firepanda.ParquetOptions;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** Tasks read and write a MinIO on loopback, as {@code .ci/object-storage} starts one, with the driver's settings. */
@EnabledIfSystemProperty(named = "firepanda.minio", matches = "127\\.0\\.0\\.1:\\d+")
class BucketTest {
    private static final String ENDPOINT = System.getProperty("firepanda.minio");
    private static final String KEY_ID = "dummy-key-id";
    private static final String SECRET = "dummy-secret-key";

    @Test
    void filesAndDeltaTablesAreReadAndWrittenInTheExecutors() {
        String bucket = "spark-" + UUID.randomUUID();
        try (S3Client client = S3Client.builder()
                .endpointOverride(URI.create("http://" + ENDPOINT))
                .httpClient(UrlConnectionHttpClient.create())
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY_ID, SECRET)))
                .forcePathStyle(true)
                .build()) {
            client.createBucket(create -> create.bucket(bucket));
        }
        try (Firepanda fp = Firepanda.builder().networkAccess(true).open()) {
            fp.execute("""
                    SET s3_endpoint = '%s'; SET s3_use_ssl = false; SET s3_url_style = 'path'; SET s3_region = 'us-east-1';
                    SET s3_access_key_id = '%s'; SET s3_secret_access_key = '%s'""".formatted(ENDPOINT, KEY_ID, SECRET));
            LazyFrame rows = fp.query("SELECT range AS id, range % 2 AS part FROM range(9000)");
            LocalSpark.DIVIDED.writeParquet(
                    rows, "s3://" + bucket + "/files", ParquetOptions.defaults().partitionBy("part"));
            rows.writeDelta("s3://" + bucket + "/table", DeltaOptions.defaults().partitionBy("part"));

            for (LazyFrame stored : List.of(
                    fp.scanParquet("s3://" + bucket + "/files/*/*.parquet"),
                    fp.scanDelta("s3://" + bucket + "/table"))) {
                FrameComparison.exact().ignoringRowOrder().assertEqual(rows, LocalSpark.DIVIDED.collect(stored));
                assertThat(LocalSpark.DIVIDED.explainAnalyze(stored))
                        .contains("splits")
                        .doesNotContain(KEY_ID, SECRET);
            }
        }
    }
}

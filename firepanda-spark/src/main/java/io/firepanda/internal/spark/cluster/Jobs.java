package io.firepanda.internal.spark.cluster;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.CancelledException;
import io.firepanda.errors.ClusterException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.QueryContext;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.rdd.RDD;

/** Waits for Spark's jobs on behalf of a statement. */
final class Jobs {
    private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

    /** How soon a cancel or a timeout is noticed. The end of a job is noticed at once. */
    private static final long POLL_MILLIS = 20;

    private Jobs() {}

    /** Computes an RDD, and whatever stages it needs. If the statement is cancelled, so is the job, and its tasks are interrupted. */
    static <T> List<T> collect(RDD<T> rdd, QueryContext statement) {
        statement.checkCancelled();
        Future<List<T>> job = submit(rdd);
        try {
            while (true) {
                try {
                    return job.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    statement.checkCancelled();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    statement.checkCancelled();
                }
            }
        } catch (ExecutionException e) {
            throw typed(requireNonNull(e.getCause()));
        } finally {
            if (!job.isDone()) {
                job.cancel(true);
            }
        }
    }

    private static <T> Future<List<T>> submit(RDD<T> rdd) {
        SparkContext spark = rdd.context();
        String before = spark.getLocalProperty(INTERRUPT_ON_CANCEL);
        spark.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
        try {
            return rdd.toJavaRDD().collectAsync();
        } finally {
            spark.setLocalProperty(INTERRUPT_ON_CANCEL, before);
        }
    }

    /** The error that a task raised, if it is one of ours. */
    private static FirepandaException typed(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FirepandaException own) {
                return own;
            }
        }
        return failure instanceof SparkThrowable known && "SPARK_JOB_CANCELLED".equals(known.getCondition())
                ? new CancelledException("The query was cancelled because its Spark job was", failure)
                : new ClusterException(
                        "A Spark job failed: "
                                + String.valueOf(failure.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElse(""),
                        failure);
    }
}

package io.firepanda.internal.plan.check;

/** A plan that breaks a rule of its form. Unless the plan came from outside, that is a fault of the engine. */
public final class MalformedPlanException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    MalformedPlanException(String problem) {
        super(problem);
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new MalformedPlanException(problem);
        }
    }
}

package io.firepanda.internal.core.jit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/** Copies of a loop that calls a function for each row: one for each class of function. The JIT profiles a call by its place in the code, so in a loop that all functions share it stays a virtual call. In a copy it is inlined, and the work that is the same for every row leaves the loop.
 *
 * @param <L> the interface of the loop
 */
public final class Specializations<L> {
    private final ClassValue<L> copies;

    /**
     * @param lookup that of the class in which the template is nested
     * @param template implements the interface, and has no state and no lambda
     */
    public Specializations(MethodHandles.Lookup lookup, Class<L> loop, Class<? extends L> template) {
        copies = new ClassValue<>() {
            @Override
            protected L computeValue(Class<?> function) {
                try (InputStream code = requireNonNull(
                        template.getResourceAsStream("/" + template.getName().replace('.', '/') + ".class"))) {
                    Class<?> copy = lookup.defineHiddenClass(
                                    code.readAllBytes(), true, MethodHandles.Lookup.ClassOption.NESTMATE)
                            .lookupClass();
                    Constructor<?> constructor = copy.getDeclaredConstructor();
                    constructor.setAccessible(true);
                    return loop.cast(constructor.newInstance());
                } catch (IOException | ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            }
        };
    }

    public L of(Object function) {
        return copies.get(function.getClass());
    }
}

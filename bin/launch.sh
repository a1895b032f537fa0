# Shared by the scripts beside it. `launch MODULE JAR ARGS...` builds a module's jar if it is missing or stale, and runs it.
launch() {
    local module=$1 jar="$root/$1/target/$2"
    shift 2
    if [[ ! -f $jar || -n $(find "$root"/pom.xml "$root"/firepanda*/{pom.xml,src/main} "$root/$module"/{pom.xml,src/main} \
            -newer "$jar" -print -quit) ]]; then
        echo "Building ${jar#"$root"/} ..." >&2
        local log
        if ! log=$(mvn -B -q -f "$root/pom.xml" -Dquick -Dmaven.test.skip -pl "$module" -am package 2>&1 </dev/null); then
            echo "$log" >&2
            exit 1
        fi
        touch "$jar"
    fi
    # From JDK 24 on the JVM warns that two codecs use Unsafe. Older ones do not know the option that allows it.
    # shellcheck disable=SC2086
    exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+IgnoreUnrecognizedVMOptions --sun-misc-unsafe-memory-access=allow \
        ${JAVA_OPTS:-} -jar "$jar" "$@"
}

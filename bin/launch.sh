# Shared by the scripts beside it. `build MODULE JAR` builds a module's jar if it is missing or stale.
build() {
    local module=$1 jar="$root/$1/target/$2"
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
}

# `launch MODULE JAR ARGS...` builds it and runs it.
launch() {
    local module=$1 jar="$root/$1/target/$2"
    build "$1" "$2"
    shift 2
    local java=${JAVA_HOME:+$JAVA_HOME/bin/}java options=()
    if [[ $module == firepanda-cli ]]; then
        archive_classes "$java" "$jar"
    fi
    # From JDK 24 on the JVM warns that two codecs use Unsafe. Older ones do not know the option that allows it.
    # shellcheck disable=SC2086
    exec "$java" ${options[@]+"${options[@]}"} -XX:+IgnoreUnrecognizedVMOptions --sun-misc-unsafe-memory-access=allow \
        ${JAVA_OPTS:-} -jar "$jar" "$@"
}

# Adds to `options` a class-data archive, which spares the shell most of its class loading. It is recorded from one query,
# once for each jar and JVM. The shell runs the same without one, so a failure to record it is not reported.
archive_classes() {
    local java=$1 jar=$2 archive
    archive=${jar%.jar}-$(readlink -f "$(command -v "$java")" | cksum | cut -d ' ' -f 1).jsa
    if [[ ! $archive -nt $jar && -w ${jar%/*} ]]; then
        "$java" -XX:ArchiveClassesAtExit="$archive.$$" -jar "$jar" </dev/null &>/dev/null -c \
            "SELECT a.range % 3 AS k, sum(b.range) FROM range(9) a JOIN range(9) b USING (range) GROUP BY k ORDER BY k" || true
        mv -f "$archive.$$" "$archive" 2>/dev/null || : >"$archive"
    fi
    if [[ -s $archive ]]; then
        options+=(-XX:SharedArchiveFile="$archive" -Xshare:auto -Xlog:cds=off -Xlog:cds+dynamic=off)
    fi
}

# Shared by the launchers: finds JDK 25, builds when the sources have changed, and starts Java.
# The caller sets $root to the checkout's root directory.

exit_with_error() {
    printf 'figment: %s\n' "$*" >&2
    exit 1
}

is_jdk() {
    [ -x "$1/bin/javac" ] && grep -Eq '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release" 2>/dev/null
}

# Sets and exports JAVA_HOME.
find_jdk() {
    local jdk_home javac_path
    javac_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
    for jdk_home in "${JAVA_HOME:-}" "${javac_path%/bin/javac}" /usr/lib/jvm/* /usr/lib64/jvm/* /opt/java/* \
        {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        ~/.sdkman/candidates/java/* ~/.jdks/* "${CONDA_PREFIX:-}/lib/jvm"; do
        if is_jdk "$jdk_home"; then
            export JAVA_HOME=$jdk_home
            return
        fi
    done
    return 1
}

require_jdk() {
    find_jdk || exit_with_error "JDK 25 was not found. Install it from https://adoptium.net or with your package manager" \
        "(apt install openjdk-25-jdk, brew install openjdk@25), or set JAVA_HOME to it."
}

# build_if_stale STAMP SOURCES MAVEN-OPTION...: runs Maven unless the stamp file is newer than all inputs.
build_if_stale() {
    local stamp=$root/target/$1 sources=$root/$2 log=$root/target/build.log
    shift 2
    if [ -f "$stamp" ] && [ -f "$root/target/figment.jar" ] &&
        [ -z "$(find "$root/pom.xml" "$root/resources" "$sources" -newer "$stamp" -print -quit)" ]; then
        return
    fi
    command -v mvn >/dev/null || exit_with_error "Maven was not found. Install it (apt install maven, brew install maven)."
    echo "Building Figment..." >&2
    mkdir -p "$root/target"
    touch "$stamp.started"
    (cd "$root" && mvn --batch-mode --quiet -Dquick "$@" package) >"$log" 2>&1 </dev/null ||
        { cat "$log" >&2; exit_with_error "the build failed."; }
    mv "$stamp.started" "$stamp"
}

# exec_java CLASS-PATH MAIN-CLASS ARGUMENT...
exec_java() {
    local terminal=false
    [ -t 2 ] && terminal=true
    # Under the C locale, as in cron and batch jobs, Java cannot open a file whose name is not ASCII.
    [ "$(locale charmap 2>/dev/null)" != ANSI_X3.4-1968 ] || export LC_ALL=C.UTF-8
    # shellcheck disable=SC2086 # FIGMENT_OPTS is a list of options
    exec "$JAVA_HOME/bin/java" --module-path "$(<"$root/target/module-path")" "@$root/.mvn/java.options" \
        -Dfigment.home="$root" -Dfigment.terminal=$terminal ${FIGMENT_OPTS:-} -cp "$@"
}
